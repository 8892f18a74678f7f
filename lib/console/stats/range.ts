import { wallClock } from '../format.js';
import type { Query } from '../shell/route.js';

export const presets = [
  [1, 'Today'],
  [7, '7 days'],
  [30, '30 days'],
  [90, '90 days'],
  [365, '1 year'],
] as const;

const DEFAULT_DAYS = 30;
const DAY_MS = 86_400_000;

/** Up to this many days are charted by the hour. */
const HOURLY_DAYS = 3;

export interface Range {
  readonly from: string;
  readonly to: string;
  /** The preset, unless the dates were chosen. */
  readonly days?: number;
}

/** The dates, in the viewer's zone, that a page's address asks for. */
export function parseRange({ from, to, days: asked }: Query, now = new Date()): Range {
  if (from && to) return { from, to };
  const days = presets.find(([count]) => String(count) === asked)?.[0] ?? DEFAULT_DAYS;
  const today = wallClock(now).slice(0, 10);
  // Counted on the calendar, as UTC dates: a local day may have 23 or 25 hours.
  return { from: new Date(Date.parse(today) - (days - 1) * DAY_MS).toISOString().slice(0, 10), to: today, days };
}

export const chooseInterval = ({ from, to }: Range): 'hour' | 'day' =>
  Date.parse(to) - Date.parse(from) < HOURLY_DAYS * DAY_MS ? 'hour' : 'day';
