import { quarterKey, QUARTERS, summaryKey, type CompactedItem, type DayItem, type DayItemId } from './day-item.js';
import { decodeNumbers, decodeTallies, encodeNumbers, encodeTallies } from './encoding.js';
import { groupBy } from './group-by.js';
import { mergeTallies, type Tally } from './tally.js';

/** One of the items that a full day item's tallies go to. */
export interface CompactionStep {
  readonly key: { readonly code: string; readonly period: string };
  /** The item's next state, or undefined if it already has the tallies. */
  apply(stored: CompactedItem | undefined): CompactedItem | undefined;
}

/**
 * Adds a full day item's tallies to the day's summary and to an item for each quarter hour. The steps can be repeated,
 * in any order and by several shards at once, because each item notes the version that it has taken.
 */
export function planCompaction(id: DayItemId, full: DayItem, ttl: number): CompactionStep[] {
  const tallies = decodeTallies(full);
  const quarters = groupBy(tallies, ({ quarter }) => quarter);

  const step = (key: CompactionStep['key'], quarter: number | undefined, added: readonly Tally[]): CompactionStep => ({
    key,
    apply(stored) {
      if (stored && stored.through >= full.version) return undefined;
      const merged = mergeTallies(quarter ?? 0, stored ? [...decodeTallies(stored), ...added] : added);
      const counts = quarter === undefined ? addCounts(stored?.counts, added) : undefined;
      return { ...key, ...encodeTallies([merged]), counts, through: full.version, ttl };
    },
  });
  return [
    step(summaryKey(id), undefined, tallies),
    ...Array.from(quarters, ([quarter, added]) => step(quarterKey(id, quarter), quarter, added)),
  ];
}

function addCounts(stored: Uint8Array | undefined, added: readonly Tally[]): Uint8Array {
  const counts = stored ? decodeNumbers(stored) : Array<number>(2 * QUARTERS).fill(0);
  for (const { quarter, clicks, bots } of added) {
    counts[quarter] = (counts[quarter] ?? 0) + clicks;
    counts[QUARTERS + quarter] = (counts[QUARTERS + quarter] ?? 0) + bots;
  }
  return encodeNumbers(counts);
}
