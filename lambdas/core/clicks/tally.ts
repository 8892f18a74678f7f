import { readBots, readScans, readVisitors, toName } from './columns.js';
import { sum } from './day-item.js';
import { limitNames, LINKS, mapDimensions, mergeNames, type NameCount, type NameLists } from './name-lists.js';
import type { Rows } from './rows.js';
import { Sketch } from './sketch.js';

/** What is known of some clicks: all of one quarter hour's or day's, or a part of them. */
export interface Tally {
  /** By people. Bots are in no other figure. */
  readonly clicks: number;
  readonly bots: number;
  readonly scans: number;
  /** A stored `Sketch`. */
  readonly visitors: Uint8Array;
  readonly lists: NameLists;
  /** The lists that a later release has added, by their columns. */
  readonly unknownLists?: ReadonlyMap<string, readonly NameCount[]>;
}

/** The names that the rows at `indexes` have in a column. */
export function countNames(rows: Rows, column: string, indexes: readonly number[]): NameCount[] {
  const { texts, places } = rows.readText(column);
  const counts = texts.map(() => 0);
  for (const index of indexes) {
    const place = places[index] ?? 0;
    counts[place] = (counts[place] ?? 0) + 1;
  }
  const names: NameCount[] = [];
  for (const [place, text] of texts.entries()) {
    // A link's own rows do not name it.
    if (counts[place] && (text || column !== LINKS.column)) names.push([toName(text), counts[place]]);
  }
  return names;
}

export function tallyRows(rows: Rows, indexes: readonly number[]): Tally {
  const [isBot, getVisitor] = [readBots(rows), readVisitors(rows)];
  const people = indexes.filter((index) => !isBot(index));
  const visitors = new Sketch();
  for (const index of people) visitors.add(getVisitor(index));
  return {
    clicks: people.length,
    bots: indexes.length - people.length,
    scans: people.filter(readScans(rows)).length,
    visitors: visitors.toBytes(),
    lists: mapDimensions(({ column, kept }) => limitNames(kept, countNames(rows, column, people))),
  };
}

/** Only a stored tally has unknown lists, and it comes first. */
export const mergeTallies = (tallies: readonly Tally[]): Tally => ({
  clicks: sum(tallies.map(({ clicks }) => clicks)),
  bots: sum(tallies.map(({ bots }) => bots)),
  scans: sum(tallies.map(({ scans }) => scans)),
  visitors: tallies.reduce((sketch, { visitors }) => sketch.merge(visitors), new Sketch()).toBytes(),
  lists: mapDimensions(({ name, kept }) => {
    const all = tallies.map(({ lists }) => lists[name]);
    return mergeNames(kept, all);
  }),
  unknownLists: tallies[0]?.unknownLists,
});
