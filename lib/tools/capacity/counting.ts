import { CLICK_LANES, FULL_BYTES } from '../../../lambdas/contract/click-log.js';
import { DAY_SECONDS } from '../../../lambdas/contract/time.js';
import { measured, tallyBytes } from './footprint.js';

const QUARTERS = 96;
/** What DynamoDB adds to each item's size for storage. */
export const ITEM_OVERHEAD = 100;

const toWriteUnits = (bytes: number): number => Math.ceil(bytes / 1024);
const toReadUnits = (bytes: number): number => Math.ceil(bytes / 4096);

/** How many of `slots` get at least one of `events`. */
export const countFilled = (slots: number, events: number): number => slots * -Math.expm1(-events / slots);

/** One link, one owner, or everyone. */
export interface Scope {
  readonly isRollup: boolean;
  /** A second, as are the batches that have any of them. */
  readonly clicks: number;
  readonly batches: number;
}

/**
 * What counting one scope's clicks takes each second, and what it stores in a day. A link's own item and its month's are
 * left to the caller.
 *
 * @param factor How far the rates are above the day's average.
 */
export function estimateCounting({ isRollup, clicks, batches }: Scope, shards: number, factor: number) {
  const lanes = Math.min(shards, CLICK_LANES);
  const perBatch = clicks / batches;
  const perLane = ((clicks / factor) * DAY_SECONDS) / lanes;
  const writesPerLane = perLane / perBatch;

  // A day item grows by a tally with each batch until it is full, and the next batch compacts it.
  const growth = tallyBytes(perBatch, isRollup) - measured.sharedNameBytes;
  const cycle = Math.floor((FULL_BYTES[isRollup ? 'rollup' : 'link'] - measured.sharedNameBytes) / growth) + 1;
  const compactions = batches * Math.max(0, 1 / cycle - 0.5 / writesPerLane);
  const checkpoints = Math.max(1, countFilled(shards / lanes, writesPerLane));
  const dayBytes = (tallies: number): number =>
    measured.dayItemBytes + checkpoints * measured.checkpointBytes + measured.sharedNameBytes + tallies * growth;
  const day = dayBytes((Math.min(cycle, Math.max(1, writesPerLane)) + 1) / 2);

  const compacted = (count: number): number => measured.compactedItemBytes + tallyBytes(count, isRollup);
  const summary = (count: number): number => compacted(count) + 2 * QUARTERS;
  const spanned = Math.min(QUARTERS, 1 + (QUARTERS * cycle) / writesPerLane);
  const quarters = countFilled(spanned, cycle);
  // Over its time, a compacted item is on average half full.
  const quarter = compacted(perLane / QUARTERS / 2 + (cycle * perBatch) / quarters / 2);
  const total = (toUnits: (bytes: number) => number): number =>
    batches * toUnits(day) + compactions * (toUnits(summary(perLane / 2)) + quarters * toUnits(quarter));

  const dayItems = countFilled(1, writesPerLane);
  const quarterItems = countFilled(QUARTERS, writesPerLane);
  const stored =
    writesPerLane <= cycle
      ? dayItems * (dayBytes(writesPerLane / dayItems) + ITEM_OVERHEAD)
      : day + summary(perLane) + quarterItems * (compacted(perLane / quarterItems) + ITEM_OVERHEAD) + 2 * ITEM_OVERHEAD;
  return {
    puts: batches + compactions * (1 + quarters),
    reads: total(toReadUnits),
    writes: total(toWriteUnits),
    bytesPerDay: lanes * stored,
  };
}
