import { CLICK_LANES, FULL_BYTES } from '../../../lambdas/contract/click-log.js';
import { DAY_SECONDS } from '../../../lambdas/contract/time.js';
import { measured, rowBytes, tallyBytes } from './footprint.js';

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
export function estimateCounting(
  { isRollup, clicks, batches }: Scope,
  shards: number,
  factor: number,
  keepsClicks = true,
) {
  const lanes = Math.min(shards, CLICK_LANES);
  const perBatch = clicks / batches;
  const perLane = ((clicks / factor) * DAY_SECONDS) / lanes;
  const writesPerLane = perLane / perBatch;

  // A day item grows with each batch until it is full, and the next batch seals it.
  const rows = (writes: number): number =>
    rowBytes(writes * perBatch, isRollup) - (keepsClicks ? 0 : writes * perBatch * measured.rowSecretBytes);
  let cycle = 1;
  while (rows(cycle) <= FULL_BYTES[isRollup ? 'rollup' : 'link']) cycle++;
  const sealings = batches * Math.max(0, 1 / cycle - 0.5 / writesPerLane);
  const checkpoints = Math.max(1, countFilled(shards / lanes, writesPerLane));
  const dayBytes = (writes: number): number =>
    measured.dayItemBytes + checkpoints * measured.checkpointBytes + rows(writes);
  const longest = Math.min(cycle, Math.max(1, writesPerLane));
  const day = dayBytes((longest + 1) / 2);
  // Each write is rounded up by itself, so the average size would hide those that pass a whole unit.
  const daySizes = Array.from({ length: Math.round(longest) }, (_, earlier) => dayBytes(earlier + 1));
  const averageDay = (toUnits: (bytes: number) => number): number =>
    daySizes.reduce((units, bytes) => units + toUnits(bytes), 0) / daySizes.length;
  const page = keepsClicks ? measured.pageItemBytes + rows(cycle) : 0;

  const tallied = (count: number): number => measured.summaryItemBytes + tallyBytes(count, isRollup);
  const summary = (count: number): number => tallied(count) + 2 * QUARTERS;
  const spanned = Math.min(QUARTERS, 1 + (QUARTERS * cycle) / writesPerLane);
  const quarters = countFilled(spanned, cycle);
  // Over its time, a summary is on average half full.
  const quarter = tallied(perLane / QUARTERS / 2 + (cycle * perBatch) / quarters / 2);
  const total = (toUnits: (bytes: number) => number): number =>
    batches * averageDay(toUnits) + sealings * (toUnits(summary(perLane / 2)) + quarters * toUnits(quarter));

  const dayItems = countFilled(1, writesPerLane);
  const quarterItems = countFilled(QUARTERS, writesPerLane);
  const isQuiet = writesPerLane <= cycle;
  const stored = isQuiet
    ? dayItems * (dayBytes(writesPerLane / dayItems) + ITEM_OVERHEAD)
    : day + summary(perLane) + quarterItems * (tallied(perLane / quarterItems) + ITEM_OVERHEAD) + 2 * ITEM_OVERHEAD;
  const pages = keepsClicks && !isQuiet ? writesPerLane / cycle - 0.5 : 0;
  return {
    puts: batches + sealings * (1 + quarters + (keepsClicks ? 1 : 0)),
    reads: total(toReadUnits),
    writes: total(toWriteUnits) + sealings * toWriteUnits(page),
    bytesPerDay: lanes * stored,
    pageBytesPerDay: lanes * pages * (page + ITEM_OVERHEAD),
  };
}
