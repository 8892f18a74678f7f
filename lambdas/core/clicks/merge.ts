import { FULL_BYTES } from '../../contract/click-log.js';
import { advanceCheckpoint, decodeCheckpoint, isCovered } from './checkpoint.js';
import { dayKey, FORMAT, type DayItem, type EncodedTallies } from './day-item.js';
import { encodeTallies } from './encoding.js';
import type { ClickGroup } from './groups.js';
import type { Click } from './click.js';
import { isRollup } from './scope.js';
import { tallyClicks } from './tally.js';

/** Far below DynamoDB's 400 KB, even if every character of the names takes three bytes. */
const MAX_BYTES = 100_000;

const measure = ({ names, tallies }: EncodedTallies): number => names.length + tallies.length;

/** A full item's tallies never change: every writer compacts them, and then starts the item's tallies afresh. */
export const isFull = (item: DayItem): boolean => measure(item) > FULL_BYTES[isRollup(item.code) ? 'rollup' : 'link'];

/** The clicks that come after the checkpoint. */
export function findUncounted(clicks: readonly Click[], mark: Uint8Array | undefined): readonly Click[] {
  if (!mark) return clicks;
  const checkpoint = decodeCheckpoint(mark);
  const first = clicks.findIndex(({ position }) => !isCovered(position, checkpoint));
  return first < 0 ? [] : clicks.slice(first);
}

export interface MergeOptions {
  readonly salt: string;
  readonly now: number;
  readonly ttl: number;
  /** Where a new item's count starts. */
  readonly carried?: number;
}

/**
 * The item's next version, and how many of the clicks it has taken. That is all, unless they are too large for one
 * write. If the item is full, its tallies must have been compacted.
 */
export function mergeClicks(
  item: DayItem | undefined,
  group: ClickGroup,
  uncounted: readonly Click[],
  options: MergeOptions,
): { next: DayItem; taken: number } {
  const clicks = uncounted.filter(({ isRepeat }) => !isRepeat);
  const tallies = tallyClicks(clicks, group.scope, options.salt);
  const encoded = encodeTallies(tallies, item && !isFull(item) ? item : undefined);
  if (measure(encoded) > MAX_BYTES) {
    // A checkpoint cannot lie inside a record.
    const middle = uncounted[uncounted.length >> 1]?.position;
    const half =
      uncounted.findIndex(({ position }) => position === middle) ||
      uncounted.findIndex(({ position }) => position !== middle);
    if (half > 0) return mergeClicks(item, group, uncounted.slice(0, half), options);
  }

  const people = clicks.filter(({ isBot }) => !isBot);
  const mark = advanceCheckpoint(item?.marks[group.checkpointName], uncounted);
  const next = {
    ...dayKey(group),
    ...encoded,
    format: FORMAT,
    version: item ? item.version + 1 : options.now,
    ttl: options.ttl,
    clicks: (item?.clicks ?? options.carried ?? 0) + people.length,
    last: people.reduce((latest, { time }) => Math.max(latest, time), item?.last ?? 0),
    marks: { ...item?.marks, [group.checkpointName]: mark },
  };
  return { next, taken: uncounted.length };
}
