import type { LinkId } from '../codes/link-id.js';
import type { Dimension, NameCount } from './breakdown.js';

export const DAY_MS = 86_400_000;

/** Every time zone in use is a whole number of quarter hours from UTC. */
export const QUARTER_MS = 900_000;

export const FORMAT = 1;

/** Counts by quarter hour of the UTC day, from 0 to 95. Empty quarters are absent. */
export type Quarters = Readonly<Record<string, number>>;

/** One link's clicks in one UTC day and lane. docs/analytics.md describes the format, which users keep for years. */
export interface DayItem extends Readonly<Record<Dimension, readonly NameCount[]>> {
  readonly code: string;
  /** `d#2031-03-07#2` for lane 2. */
  readonly period: string;
  readonly format: number;
  readonly version: number;
  readonly ttl: number;
  readonly clicks: Quarters;
  readonly bots: Quarters;
  /** Clicks of an earlier item for this day and lane, which had expired when a very late click arrived. */
  readonly carried?: number;
  readonly visitors: Uint8Array;
  /** The checkpoints: for each shard, the last record that these counts include. */
  readonly marks: Readonly<Record<string, Uint8Array>>;
}

/** Which item a click belongs in. */
export interface DayItemId {
  readonly link: LinkId;
  /** The UTC day, as `2031-03-07`. */
  readonly date: string;
  readonly lane: number;
}

export const toUtcDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const dayKey = ({ link, date, lane }: DayItemId) => ({ code: link.key, period: `d#${date}#${lane}` });

/** Sort keys that enclose every lane of the UTC days from `first` to `last`. */
export const dayPeriods = (first: string, last: string) => [`d#${first}#`, `d#${last}#~`] as const;

export const dayStart = (item: DayItem): number => Date.parse(item.period.slice(2, 12));

export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

export const sumClicks = (item: DayItem): number => sum(Object.values(item.clicks));
