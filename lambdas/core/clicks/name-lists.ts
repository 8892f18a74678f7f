// A tally's lists of names. Each has a bounded length, because visitors choose many of the names.
import { breakdowns } from '../../contract/breakdowns.js';

/** Only rollups fill this list. */
export const LINKS = { name: 'link', column: 'li', kept: 500 } as const;

/** The lists that a tally has. */
export const dimensions = [...breakdowns, LINKS];

export type Dimension = (typeof dimensions)[number];

/** A name and its clicks. Once a list has been full, a name may have had up to `missed` more. */
export type NameCount = readonly [name: string, clicks: number, missed?: number];

export type NameLists = Readonly<Record<Dimension['name'], readonly NameCount[]>>;

/** A value for each list. */
export const mapDimensions = <Value>(make: (dimension: Dimension) => Value) =>
  Object.fromEntries(dimensions.map((each) => [each.name, make(each)])) as Record<Dimension['name'], Value>;

const upperBound = ([, clicks, missed = 0]: NameCount): number => clicks + missed;

/** The most clicks that a name can have had if the list lacks it. */
export const findFloor = (kept: number, list: readonly NameCount[]): number =>
  list.length < kept ? 0 : Math.min(...list.map(upperBound));

/** Keeps the names that may have the most clicks. */
export function limitNames(kept: number, entries: NameCount[]): NameCount[] {
  if (entries.length <= kept) return entries;
  return entries.sort((a, b) => upperBound(b) - upperBound(a) || b[1] - a[1]).slice(0, kept);
}

/**
 * Merges bounded lists with the Space-Saving algorithm. A name that a full list lacks is ranked as if it had every
 * click that it could have missed there, so a name that becomes popular late still displaces earlier ones.
 */
export function mergeNames(kept: number, lists: readonly (readonly NameCount[])[]): NameCount[] {
  const merged = new Map<string, { clicks: number; missed: number }>();
  let floors = 0;
  for (const list of lists) {
    const floor = findFloor(kept, list);
    floors += floor;
    for (const [name, clicks, missed = 0] of list) {
      const known = merged.get(name) ?? { clicks: 0, missed: 0 };
      merged.set(name, { clicks: known.clicks + clicks, missed: known.missed + missed - floor });
    }
  }
  const entries = Array.from(merged, ([name, { clicks, missed }]): NameCount => [name, clicks, missed + floors]);
  return limitNames(kept, entries);
}
