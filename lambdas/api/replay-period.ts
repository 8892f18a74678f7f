import { limits } from '../contract/limits.js';
import { DAY_MS, HOUR_MS } from '../contract/time.js';
import type { Interval } from '../core/clicks/query.js';
import { parseRange } from '../core/clicks/range.js';
import { fieldError } from '../core/platform/field-error.js';

/** Days in a zone can be longer than as many days in UTC. */
const LONGEST_MS = limits.statsDays * DAY_MS + 2 * HOUR_MS;

/** @param period Each end is a time, or a date in `tz` that is included whole. */
export function parseReplayPeriod({ from, to, tz }: { from: string; to: string; tz?: string }): Interval {
  function resolve(text: string, edge: 'start' | 'end'): number {
    // This checks the zone and the year of a time too.
    const day = parseRange({ from: text.slice(0, 10), to: text.slice(0, 10), tz }, Date.now());
    return text.includes('T') ? Date.parse(text) : day[edge];
  }
  const [start, end] = [resolve(from, 'start'), resolve(to, 'end')];
  const refuse = (code: 'too_early' | 'too_late', time: number, fault: string) =>
    fieldError('invalid_request', { path: ['from'], code, time: new Date(time).toISOString(), fault });
  if (start >= end) throw refuse('too_late', end, 'must be before the end of the period');
  if (start > Date.now()) throw refuse('too_late', Date.now(), 'is in the future');
  if (end - start > LONGEST_MS) {
    throw refuse('too_early', end - LONGEST_MS, `is too early. One replay covers up to ${limits.statsDays} days`);
  }
  return { start, end };
}
