// The items that hold one scope's clicks in one UTC day and lane. docs/click-storage.md describes the format.
import { DAY_MS } from '../../contract/time.js';

/** Every time zone in use is a whole number of quarter hours from UTC. */
export const QUARTER_MS = 900_000;
export const QUARTERS = DAY_MS / QUARTER_MS;

export const FORMAT = 2;

export interface EncodedTallies {
  /** Each name that the tallies use, after a tab. They refer to it by its place, from 1. */
  readonly names: string;
  readonly tallies: Uint8Array;
}

interface ItemBase extends EncodedTallies {
  /** The scope. */
  readonly code: string;
  readonly period: string;
  readonly ttl: number;
}

/** The one item that a batch writes. Its tallies are those that have not been compacted, which on a quiet day is all. */
export interface DayItem extends ItemBase {
  readonly format: number;
  /** It starts at the time of the first write, so that it is above any that an expired or erased item had. */
  readonly version: number;
  /** All of the day's clicks by people, the compacted ones too. */
  readonly clicks: number;
  /** The time of the latest of those, or 0. */
  readonly last: number;
  /** The checkpoints: for each shard, the last record that has been counted. */
  readonly marks: Readonly<Record<string, Uint8Array>>;
}

/** One tally of what has been compacted: a quarter hour's, or in the summary the whole day's. */
export interface CompactedItem extends ItemBase {
  /** The version of the day item whose tallies were added last. */
  readonly through: number;
  /** Only in the summary: clicks and then bots for each quarter hour. */
  readonly counts?: Uint8Array;
}

export interface DayItemId {
  readonly scope: string;
  /** The UTC day, as `2031-03-07`. */
  readonly date: string;
  readonly lane: number;
}

export const toUtcDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const DAY_PREFIX = 'e#';
export const SUMMARY_SUFFIX = '#s';

export const dayKey = ({ scope, date, lane }: DayItemId) => ({ code: scope, period: `${DAY_PREFIX}${date}#${lane}` });

/** It sorts right after the day item, so one query reads both. */
export const summaryKey = (id: DayItemId) => ({ code: id.scope, period: dayKey(id).period + SUMMARY_SUFFIX });

/** Without the lane. */
export const toQuarterPeriod = (date: string, quarter: number): string =>
  `q#${date}#${String(quarter).padStart(2, '0')}#`;

export const quarterKey = ({ scope, date, lane }: DayItemId, quarter: number) => ({
  code: scope,
  period: `${toQuarterPeriod(date, quarter)}${lane}`,
});

/** For an item of any kind but a month's, in either format. */
export const getDate = ({ period }: { readonly period: string }): string => period.slice(2, 12);

/** For any of these but a summary. */
export const getLane = ({ period }: { readonly period: string }): number => Number(period.slice(-1));

export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);
