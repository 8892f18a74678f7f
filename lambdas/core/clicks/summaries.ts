import { readQuarters } from './columns.js';
import { quarterKey, QUARTERS, summaryKey, type DayItemId, type SummaryItem } from './day-item.js';
import { decodeNumbers, decodeTally, encodeNumbers, encodeTally } from './encoding.js';
import { groupBy } from './group-by.js';
import type { Rows } from './rows.js';
import { mergeTallies, tallyRows, type Tally } from './tally.js';

export interface QuarterTally extends Tally {
  readonly quarter: number;
}

/** What some rows add to one of a day's summaries. */
export interface Addition {
  readonly key: { readonly code: string; readonly period: string };
  readonly isWholeDay: boolean;
  readonly tallies: readonly QuarterTally[];
}

/** For the day's summary, and for that of each quarter hour that has any of the rows. */
export function listAdditions(id: DayItemId, rows: Rows): Addition[] {
  const quarters = groupBy(rows.select(), readQuarters(rows));
  const tallies = Array.from(quarters, ([quarter, indexes]) => ({ quarter, ...tallyRows(rows, indexes) }));
  return [
    { key: summaryKey(id), isWholeDay: true, tallies },
    ...tallies.map((tally) => ({ key: quarterKey(id, tally.quarter), isWholeDay: false, tallies: [tally] })),
  ];
}

type Contents = Pick<SummaryItem, 'tally' | 'counts'>;

export function addToSummary(stored: Contents | undefined, { isWholeDay, tallies }: Omit<Addition, 'key'>): Contents {
  const tally = encodeTally(mergeTallies(stored ? [decodeTally(stored.tally), ...tallies] : tallies));
  if (!isWholeDay) return { tally };
  const counts = stored?.counts ? decodeNumbers(stored.counts) : Array<number>(2 * QUARTERS).fill(0);
  for (const { quarter, clicks, bots } of tallies) {
    counts[quarter] = (counts[quarter] ?? 0) + clicks;
    counts[QUARTERS + quarter] = (counts[QUARTERS + quarter] ?? 0) + bots;
  }
  return { tally, counts: encodeNumbers(counts) };
}
