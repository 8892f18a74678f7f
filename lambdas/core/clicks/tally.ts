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

interface OpenTally {
  readonly quarter: number;
  readonly people: Click[];
  readonly sketch: Sketch;
  bots: number;
  scans: number;
}

/** One tally for each quarter hour that has any of the clicks, which are of one UTC day, and the latest person's time. */
export function tallyClicks(clicks: readonly Click[], scope: string, salt: string): { tallies: Tally[]; last: number } {
  const hasLinks = isRollup(scope);
  const hashVisitor = hasLinks ? createRollupHash(salt, scope) : hashForLink;
  const open: OpenTally[] = [];
  let last = 0;
  clicks.forEach((click) => {
    if (click.isRepeat) return;
    const quarter = Math.floor(click.time / QUARTER_MS) % QUARTERS;
    let tally = open.findLast((each) => each.quarter === quarter);
    if (!tally) open.push((tally = { quarter, people: [], sketch: new Sketch(), bots: 0, scans: 0 }));
    if (click.isBot) {
      tally.bots++;
      return;
    }
    tally.people.push(click);
    tally.sketch.add(hashVisitor(click.visitor));
    if (click.isScan) tally.scans++;
    if (click.time > last) last = click.time;
  });
  const tallies = open.map(({ quarter, people, sketch, bots, scans }) =>
    toTally({ quarter, clicks: people.length, bots, scans, visitors: sketch.toBytes() }, (dimension) =>
      dimension === 'links' && !hasLinks ? [] : countNames(dimension, people),
    ),
  );
  return { tallies, last };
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
