import type { Click } from './click.js';
import { QUARTER_MS, QUARTERS, sum } from './day-item.js';
import { groupBy } from './group-by.js';
import { limitNames, mergeNames, mapDimensions, type Dimension, type NameCount, type NameLists } from './name-lists.js';
import { isRollup } from './scope.js';
import { Sketch } from './sketch.js';
import { createScopeHash } from './visitor.js';

/** What is known of some clicks: all of one quarter hour's or day's, or a part of them. */
export interface Tally {
  /** Of the UTC day, from 0 to 95. It is 0 in a whole day's tally. */
  readonly quarter: number;
  /** By people. Bots are in no other figure. */
  readonly clicks: number;
  readonly bots: number;
  readonly scans: number;
  /** A stored `Sketch`. */
  readonly visitors: Uint8Array;
  readonly lists: NameLists;
}

function countNames({ name, kept }: Dimension, people: readonly Click[]): NameCount[] {
  const counts = new Map<string, number>();
  for (const click of people) {
    const value = name === 'link' ? click.key : click.names[name];
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return limitNames(kept, [...counts]);
}

/** One tally for each quarter hour that has any of the clicks, which are of one UTC day. */
export function tallyClicks(clicks: readonly Click[], scope: string, salt: string): Tally[] {
  const hashVisitor = createScopeHash(salt, scope);
  const quarters = groupBy(clicks, ({ time }) => Math.floor(time / QUARTER_MS) % QUARTERS);
  return Array.from(quarters, ([quarter, all]) => {
    const people = all.filter(({ isBot }) => !isBot);
    const visitors = new Sketch();
    for (const { visitor } of people) visitors.add(hashVisitor(visitor));
    return {
      quarter,
      clicks: people.length,
      bots: all.length - people.length,
      scans: people.filter(({ isScan }) => isScan).length,
      visitors: visitors.toBytes(),
      lists: mapDimensions((list) => (list.name === 'link' && !isRollup(scope) ? [] : countNames(list, people))),
    };
  });
}

export const mergeTallies = (quarter: number, tallies: readonly Tally[]): Tally => ({
  quarter,
  clicks: sum(tallies.map(({ clicks }) => clicks)),
  bots: sum(tallies.map(({ bots }) => bots)),
  scans: sum(tallies.map(({ scans }) => scans)),
  visitors: tallies.reduce((sketch, { visitors }) => sketch.merge(visitors), new Sketch()).toBytes(),
  lists: mapDimensions(({ name, kept }) => {
    const all = tallies.map(({ lists }) => lists[name]);
    return mergeNames(kept, all);
  }),
});
