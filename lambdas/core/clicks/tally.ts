import { limitNames, mergeNames, type Dimension, type NameCount } from './breakdown.js';
import { DAY_MS, QUARTER_MS } from './day-item.js';
import type { Click } from './log-line.js';
import { Sketch } from './sketch.js';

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
  if (people.length === 1 && people[0]) return [[getName(people[0]), 1]];
  const counts = new Map<string, [name: string, clicks: number]>();
  let latest: [name: string, clicks: number] | undefined;
  for (const click of people) {
    const name = getName(click);
    if (latest?.[0] !== name) latest = counts.get(name);
    if (latest) latest[1]++;
    else counts.set(name, (latest = [name, 1]));
  }
  return limitNames(dimension, [...counts.values()]);
}

/** How a scope sees a click. */
export interface View {
  hashVisitor(click: Click): number;
  readonly hasLinks: boolean;
}

/** One tally for each quarter hour that has any of the clicks, which are of one UTC day. */
export function tallyClicks(clicks: readonly Click[], view: View): Tally[] {
  const quarters = groupByQuarter(clicks, (click) => Math.floor((click.time % DAY_MS) / QUARTER_MS));
  return Array.from(quarters, ([quarter, all]) => {
    const people = all.filter((click) => !click.isBot);
    const visitors = new Sketch();
    let scans = 0;
    for (const click of people) {
      visitors.add(view.hashVisitor(click));
      if (click.isScan) scans++;
    }
    return toTally(
      { quarter, clicks: people.length, bots: all.length - people.length, scans, visitors: visitors.toBytes() },
      (dimension) => (dimension === 'links' && !view.hasLinks ? [] : countNames(dimension, people)),
    );
  });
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
