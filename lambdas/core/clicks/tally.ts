import { limitNames, mergeNames, type Dimension, type NameCount } from './breakdown.js';
import { QUARTER_MS, QUARTERS } from './day-item.js';
import type { Click } from './click.js';
import { isRollup } from './scope.js';
import { Sketch } from './sketch.js';
import { createRollupHash, hashForLink } from './visitor.js';

/** What is known of some clicks: all of one quarter hour's or day's, or a part of them. */
export interface Tally extends Readonly<Record<Dimension, readonly NameCount[]>> {
  /** Of the UTC day, from 0 to 95. It is 0 in a whole day's tally. */
  readonly quarter: number;
  /** By people. Bots are in no other figure. */
  readonly clicks: number;
  readonly bots: number;
  readonly scans: number;
  /** A stored `Sketch`. */
  readonly visitors: Uint8Array;
}

type Counts = Pick<Tally, 'quarter' | 'clicks' | 'bots' | 'scans' | 'visitors'>;

/** Calls `list` in the order of `dimensions`. Spreading would give each tally a slow object layout. */
export const toTally = (counts: Counts, list: (dimension: Dimension) => readonly NameCount[]): Tally => ({
  quarter: counts.quarter,
  clicks: counts.clicks,
  bots: counts.bots,
  scans: counts.scans,
  visitors: counts.visitors,
  countries: list('countries'),
  referrers: list('referrers'),
  browsers: list('browsers'),
  systems: list('systems'),
  devices: list('devices'),
  variants: list('variants'),
  links: list('links'),
});

const nameOf: Record<Dimension, (click: Click) => string> = {
  countries: (click) => click.country,
  referrers: (click) => click.referrer,
  browsers: (click) => click.agent.browser,
  systems: (click) => click.agent.system,
  devices: (click) => click.agent.device,
  variants: (click) => click.variant,
  links: (click) => click.key,
};

function countNames(dimension: Dimension, people: readonly Click[]): NameCount[] {
  const getName = nameOf[dimension];
  const name = people[0] && getName(people[0]);
  if (name === undefined) return [];
  // Most lists have one name, and need no map.
  if (people.every((click) => getName(click) === name)) return [[name, people.length]];
  const counts = new Map<string, [name: string, clicks: number]>();
  people.forEach((click) => {
    const each = getName(click);
    const entry = counts.get(each);
    if (entry) entry[1]++;
    else counts.set(each, [each, 1]);
  });
  return limitNames(dimension, [...counts.values()]);
}

/** One tally for each quarter hour that has any of the clicks, which are of one UTC day. */
export function tallyClicks(clicks: readonly Click[], scope: string, salt: string): Tally[] {
  const hasLinks = isRollup(scope);
  const hashVisitor = hasLinks ? createRollupHash(salt, scope) : hashForLink;
  const tallies: Tally[] = [];
  groupByQuarter(clicks, ({ time }) => Math.floor(time / QUARTER_MS) % QUARTERS).forEach((all, quarter) => {
    const people = all.filter((click) => !click.isBot);
    const sketch = new Sketch();
    people.forEach(({ visitor }) => sketch.add(hashVisitor(visitor)));
    const scans = people.reduce((total, { isScan }) => total + Number(isScan), 0);
    const counts = {
      quarter,
      clicks: people.length,
      bots: all.length - people.length,
      scans,
      visitors: sketch.toBytes(),
    };
    tallies.push(
      toTally(counts, (dimension) => (dimension === 'links' && !hasLinks ? [] : countNames(dimension, people))),
    );
  });
  return tallies;
}

export function groupByQuarter<Item>(items: readonly Item[], getQuarter: (item: Item) => number): Map<number, Item[]> {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const quarter = getQuarter(item);
    const group = groups.get(quarter);
    if (group) group.push(item);
    else groups.set(quarter, [item]);
  }
  return groups;
}

export function mergeTallies(quarter: number, tallies: readonly Tally[]): Tally {
  const sum = (name: 'clicks' | 'bots' | 'scans') => tallies.reduce((total, tally) => total + tally[name], 0);
  const visitors = tallies.reduce((sketch, tally) => sketch.merge(tally.visitors), new Sketch()).toBytes();
  return toTally({ quarter, clicks: sum('clicks'), bots: sum('bots'), scans: sum('scans'), visitors }, (dimension) =>
    mergeNames(
      dimension,
      tallies.map((tally) => tally[dimension]),
    ),
  );
}
