import { limits } from '../../../../lambdas/contract/limits.js';
import { DAY_MS } from '../../../../lambdas/contract/time.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { viewerZone, wallClock } from '../format.js';
import type { Query } from '../shell/route.js';
import { defaultPreset, presets, type Days } from './periods.js';

/** In the address in place of a preset, while both dates are empty. */
export const CUSTOM = 'custom';

/** Up to this many days are charted by the hour, unless the viewer chooses days. */
const HOURLY_DAYS = 3;

export interface Range extends Days {
  /** The preset's id, unless the dates were chosen. */
  readonly preset?: string;
  readonly interval: 'hour' | 'day';
}

export const toLocalDate = (time: Date): string => wallClock(time).slice(0, 10);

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
  const { id, findDays } = presets.find((preset) => preset.id === asked) ?? defaultPreset;
  return { ...findDays(toLocalDate(new Date())), preset: id };
}

export const toStatsRange = ({ from, to, interval }: Range): StatsRange => ({ from, to, interval, tz: viewerZone });
