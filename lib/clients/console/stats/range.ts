import { limits } from '../../../../lambdas/contract/limits.js';
import { DAY_MS } from '../../../../lambdas/contract/time.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { viewerZone, wallClock } from '../format.js';
import type { Query } from '../shell/route.js';

export const presets = [
  [1, 'Today'],
  [7, '7 days'],
  [30, '30 days'],
  [90, '90 days'],
  [365, '1 year'],
] as const;

export const DEFAULT_DAYS = 30;

/** In the address in place of a preset, while both dates are empty. */
export const CUSTOM = 'custom';

/** Up to this many days are charted by the hour, unless the viewer chooses days. */
const HOURLY_DAYS = 3;

/** Dates in the viewer's zone, both included. */
export interface Days {
  readonly from: string;
  readonly to: string;
}

export interface Range extends Days {
  /** The preset, unless the dates were chosen. */
  readonly days?: number;
  readonly interval: 'hour' | 'day';
}

export const toLocalDate = (time: Date): string => wallClock(time).slice(0, 10);

/** Counted on the calendar, as UTC dates: a local day may have 23 or 25 hours. */
export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

export const countDays = ({ from, to }: Days): number => (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;

/** A date is empty while it is typed, and its year passes through 0002, 0020 and 0203. */
export const isComplete = ({ from, to }: Days): boolean => [from, to].every((date) => /^[^0]/.test(date));

/** One day is always charted by the hour, and the API has no hours for a long range. */
export const hasIntervalChoice = (range: Days): boolean =>
  countDays(range) > 1 && countDays(range) <= limits.statsHourlyDays;

/** The range that a page's address asks for at this moment. */
export function parseRange(query: Query): Range {
  const dates = parseDates(query);
  const asked = (['hour', 'day'] as const).find((interval) => interval === query.interval);
  const usual = countDays(dates) <= HOURLY_DAYS ? 'hour' : 'day';
  return { ...dates, interval: asked && hasIntervalChoice(dates) ? asked : usual };
}

function parseDates({ from = '', to = '', days: asked }: Query): Omit<Range, 'interval'> {
  if (from || to || asked === CUSTOM) return { from, to };
  const days = presets.find(([count]) => String(count) === asked)?.[0] ?? DEFAULT_DAYS;
  const today = toLocalDate(new Date());
  return { from: addDays(today, 1 - days), to: today, days };
}

export const toStatsRange = ({ from, to, interval }: Range): StatsRange => ({ from, to, interval, tz: viewerZone });
