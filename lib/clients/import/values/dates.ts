import { DateTime } from 'luxon';
import { DAY_SECONDS } from '../../../../lambdas/contract/time.js';
import { RowError } from '../errors.js';
import type { DateOrder, ImportOptions } from '../options.js';
import { listReadings, NUMERIC_DATE } from './day-order.js';
import { isBlank, normaliseCell } from './scalars.js';

const TIME =
  /(?:,? (?:at )?|t)(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)? ?(?:([+-])(\d{1,2}):?(\d\d)?)?(?: utc| \(.*\))?$/;
const NAMED_MONTHS = ['d MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy', 'yyyy MMM d', 'd MMM yy'];

const notADate = (): RowError => new RowError('is not a date such as 2024-06-01 or 2024-06-01T13:00:00Z.');

/** The time in UTC, or null for none. A date without a time means the start or the end of that day, as `edge` says. */
export function parseTime(cell: string, edge: 'startOf' | 'endOf', options: ImportOptions): string | null {
  const { tz = 'UTC', dateOrder } = options;
  const text = normaliseCell(cell);
  if (isBlank(text) || /^(never|0|0000-00-00.*)$/.test(text)) return null;
  const { time, dayOnly } = fromNumber(text, tz) ?? fromWords(text, tz, dateOrder);
  const utc = (dayOnly ? time[edge]('day') : time).toUTC();
  const iso = utc.toISO();
  if (!iso || utc.year < 1970 || utc.year > 9999) throw notADate();
  return iso;
}

interface Moment {
  readonly time: DateTime;
  readonly dayOnly?: boolean;
}

/** Parses a spreadsheet's day number, 20240601, or Unix seconds or milliseconds. They differ in length. */
function fromNumber(text: string, zone: string): Moment | undefined {
  const value = Number(text.replace(',', '.'));
  if (/^\d{5}([.,]\d+)?$/.test(text)) {
    const clock = DateTime.utc(1899, 12, 30).plus({ seconds: Math.round(value * DAY_SECONDS) });
    return { time: clock.setZone(zone, { keepLocalTime: true }), dayOnly: Number.isInteger(value) };
  }
  if (/^\d{8}$/.test(text)) return { time: DateTime.fromISO(text, { zone }), dayOnly: true };
  if (/^\d{9,10}(\.\d+)?$/.test(text)) return { time: DateTime.fromSeconds(value) };
  return /^\d{12,13}$/.test(text) ? { time: DateTime.fromMillis(value) } : undefined;
}

function fromWords(text: string, tz: string, dateOrder?: DateOrder): Moment {
  const match = TIME.exec(text);
  const day = parseDay(text.slice(0, match?.index), dateOrder);
  if (!match) return { time: DateTime.fromISO(day, { zone: tz }), dayOnly: true };

  const [, hours = '', minutes = '', seconds = '00', fraction = '', half, utc, sign, zoneHours = '', zoneMinutes] =
    match;
  if (half && Number(hours) > 12) throw notADate();
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const offset = sign ? `${sign}${zoneHours.padStart(2, '0')}:${zoneMinutes ?? '00'}` : utc ? 'Z' : '';
  const clock = `${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction}${offset}`;
  return { time: DateTime.fromISO(`${day}T${clock}`, { zone: tz }) };
}

function parseDay(text: string, order: DateOrder | undefined): string {
  if (NUMERIC_DATE.exec(text)?.[0] === text) {
    const readings = listReadings(text);
    // A year of four digits in front leaves no doubt, whatever the order of the other dates.
    const day = order && !/^\d{4}/.test(text) ? readings.get(order) : [...readings.values()][0];
    if (day) return day;
    throw readings.size > 0
      ? new RowError(`is not a date in the order ${order ?? ''} (see --date-order).`)
      : notADate();
  }
  const words = text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*/, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b|[,./-]/g, ' ')
    .replace(/\bsept\b/, 'sep');
  for (const format of NAMED_MONTHS) {
    const day = DateTime.fromFormat(normaliseCell(words), format, { locale: 'en-US', zone: 'utc' }).toISODate();
    if (day) return day;
  }
  throw notADate();
}
