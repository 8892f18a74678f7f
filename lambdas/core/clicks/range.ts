import { DateTime, IANAZone } from 'luxon';
import { limits } from '../../contract/limits.js';
import { DAY_MS } from '../../contract/time.js';
import { fieldError, type Fault } from '../platform/field-error.js';
import { QUARTER_MS, toUtcDate } from './day-item.js';

export interface RangeQuery {
  readonly from?: string;
  readonly to?: string;
  readonly tz?: string;
  readonly interval?: 'day' | 'hour';
}

/** Days of a time zone. Times are epoch milliseconds, and each day or hour lasts until the next one starts. */
export interface Range {
  readonly from: string;
  readonly to: string;
  readonly tz: string;
  readonly start: number;
  readonly end: number;
  readonly days: readonly { readonly date: string; readonly start: number }[];
  readonly hours?: readonly number[];
}

const DEFAULT_DAYS = 30;

const invalidRange = (fault: Fault) => fieldError('invalid_request', fault);

const addDays = (date: string, days: number): string => toUtcDate(Date.parse(date) + days * DAY_MS);

export function parseRange(query: RangeQuery, now: number): Range {
  const { tz, zone } = parseZone(query.tz || 'UTC');
  for (const field of ['from', 'to'] as const) {
    const date = query[field];
    if (date && (date < '1970' || date >= '3000')) {
      throw invalidRange({
        path: [field],
        code: date < '1970' ? 'too_early' : 'too_late',
        message: 'The period must be in the years 1970 to 2999.',
        summary: `${date} is not in the years 1970 to 2999.`,
      });
    }
  }
  const to = query.to ?? toUtcDate(now + zone.offset(now) * 60_000);
  const from = query.from ?? addDays(to, 1 - DEFAULT_DAYS);
  if (from > to) {
    throw invalidRange({
      path: ['from'],
      code: 'too_late',
      time: to,
      message: 'The period must start before it ends.',
      summary: `from (${from}) is after to (${to}${query.to ? '' : `, today in ${tz}`}).`,
    });
  }

  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  const hourly = query.interval === 'hour';
  const most = hourly ? limits.statsHourlyDays : limits.statsDays;
  if (length > most) {
    throw invalidRange({
      path: ['from'],
      code: 'too_long',
      maximum: most,
      message: `The period is ${length} days. Ask for at most ${most}${hourly ? ' by the hour' : ''}.`,
      summary: `${from} to ${to} is ${length} days. Ask for at most ${most}${hourly ? ' with interval=hour' : ''}.`,
    });
  }

  return createRange(from, length, { tz, zone }, hourly);
}

/** As many days, ending the day before. */
export function findRangeBefore({ from, days, tz }: Range): Range {
  return createRange(addDays(from, -days.length), days.length, parseZone(tz), false);
}

/**
 * While `range` is not over, the moment at which the range before it had got as far: the same time on the local clock,
 * at the end of its quarter hour.
 */
export function findSameMoment(range: Range, now: number): number | undefined {
  if (now >= range.end) return undefined;
  const time = DateTime.fromMillis(Math.max(now, range.start - 1), { zone: parseZone(range.tz).zone });
  return (Math.floor(time.minus({ days: range.days.length }).toMillis() / QUARTER_MS) + 1) * QUARTER_MS;
}

function createRange(from: string, length: number, { tz, zone }: ReturnType<typeof parseZone>, hourly: boolean): Range {
  const to = addDays(from, length - 1);
  const days = Array.from({ length }, (_, index) => addDays(from, index)).map((date) => ({
    date,
    start: findDayStart(date, zone),
  }));
  const [start, end] = [findDayStart(from, zone), findDayStart(addDays(to, 1), zone)];
  return { from, to, tz, start, end, days, hours: hourly ? listHours(start, end, zone) : undefined };
}

function parseZone(name: string): { tz: string; zone: IANAZone } {
  // Newer runtimes also accept an offset such as +01:07, but counts are only kept by the quarter hour.
  if (!/^[a-z]/i.test(name) || !IANAZone.isValidZone(name)) {
    const fault = 'is not an IANA time zone such as Europe/Paris or America/New_York';
    throw invalidRange({ path: ['tz'], code: 'invalid', subject: `tz ${JSON.stringify(name)}`, fault });
  }
  // luxon caches every zone name that it is given, so it only gets the canonical spelling.
  const canonical = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  return { tz: canonical.toLowerCase() === name.toLowerCase() ? canonical : name, zone: IANAZone.create(canonical) };
}

/** Where clocks go back at midnight, midnight occurs twice. The day starts at the first. */
function findDayStart(date: string, zone: IANAZone): number {
  const midnights = DateTime.fromISO(date, { zone }).getPossibleOffsets();
  return Math.min(...midnights.map((midnight) => midnight.toMillis()));
}

/** An hour starts when local time is a full hour, or when the clocks change: Lord Howe Island changes by 30 minutes. */
function listHours(start: number, end: number, zone: IANAZone): number[] {
  const hours = [];
  let before;
  for (let time = start; time < end; time += QUARTER_MS) {
    const offset = zone.offset(time);
    if (offset !== before || (time / 60_000 + offset) % 60 === 0) hours.push(time);
    before = offset;
  }
  return hours;
}
