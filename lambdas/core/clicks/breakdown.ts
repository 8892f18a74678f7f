/** How many names a tally keeps for each dimension. Only rollups have `links`. Stored tallies depend on the order. */
const capacity = {
  countries: 256,
  referrers: 256,
  browsers: 32,
  systems: 32,
  devices: 32,
  variants: 64,
  links: 500,
} as const;

export type Dimension = keyof typeof capacity;

export const dimensions = Object.keys(capacity) as Dimension[];

export const UNKNOWN = 'unknown';
const OTHER = 'other';

/** How many names a stats response lists before `other`. */
const REPORTED = 50;

/**
 * A name and its clicks. Once a list has been full, a name may have had up to `missed` more. These are lists and not
 * objects, because visitors choose the names, and one may be `__proto__`.
 */
export type NameCount = readonly [name: string, clicks: number, missed?: number];

const upperBound = (entry: NameCount): number => entry[1] + (entry[2] ?? 0);

/** Keeps the names that may have the most clicks. */
export function limitNames(dimension: Dimension, entries: NameCount[]): NameCount[] {
  const limit = capacity[dimension];
  if (entries.length <= limit) return entries;
  return entries.sort((a, b) => upperBound(b) - upperBound(a) || b[1] - a[1]).slice(0, limit);
}

/**
 * Merges bounded lists with the Space-Saving algorithm. A name that a full list lacks is ranked as if it had every
 * click that it could have missed there, so a name that becomes popular late still displaces earlier ones.
 */
export function mergeNames(dimension: Dimension, lists: readonly (readonly NameCount[])[]): NameCount[] {
  const merged = new Map<string, [name: string, clicks: number, missed: number]>();
  let floors = 0;
  for (const list of lists) {
    const floor = list.length < capacity[dimension] ? 0 : Math.min(...list.map(upperBound));
    floors += floor;
    for (const entry of list) {
      const known = merged.get(entry[0]);
      const missed = (entry[2] ?? 0) - floor;
      if (known) {
        known[1] += entry[1];
        known[2] += missed;
      } else {
        merged.set(entry[0], [entry[0], entry[1], missed]);
      }
    }
  }
  const entries = [...merged.values()];
  for (const entry of entries) entry[2] += floors;
  return limitNames(dimension, entries);
}

/** The most clicked first. */
export const rankNames = (counts: Iterable<NameCount>): NameCount[] =>
  [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));

/** The most frequent names, then `other` for the rest of `total`. */
export function topNames(counts: ReadonlyMap<string, number>, total: number): NameCount[] {
  const top = rankNames(counts)
    .filter(([name]) => name !== OTHER)
    .slice(0, REPORTED);
  const rest = top.reduce((left, [, clicks]) => left - clicks, total);
  return rest > 0 ? [...top, [OTHER, rest]] : top;
}
