/** How many names an item keeps for each dimension. */
const capacity = { countries: 256, referrers: 256, browsers: 32, systems: 32, devices: 32 } as const;

export type Dimension = keyof typeof capacity;

/** One click's country, referrer, browser, system and device. */
export type Names = Readonly<Record<Dimension, string>>;

export const UNKNOWN = 'unknown';
const OTHER = 'other';

/** How many names a stats response lists before `other`. */
const REPORTED = 50;

/**
 * A name and its clicks. A name that was added to a full list may have had up to `missed` earlier clicks. These are
 * stored in lists and not in maps, because visitors choose the names, and one may be `__proto__`.
 */
export type NameCount = readonly [name: string, clicks: number, missed?: number];

const toNameCount = (name: string, clicks: number, missed = 0): NameCount =>
  missed ? [name, clicks, missed] : [name, clicks];

const upperBound = (entry: NameCount): number => entry[1] + (entry[2] ?? 0);

const byName = (a: NameCount, b: NameCount): number => (a[0] < b[0] ? -1 : 1);

/**
 * Adds clicks to a bounded list with the Space-Saving algorithm. A new name is ranked as if it had every click that it
 * could have missed, so a name that becomes popular late still displaces earlier ones.
 */
export function addNames(dimension: Dimension, stored: readonly NameCount[], people: readonly Names[]): NameCount[] {
  const counts = new Map<string, number>();
  for (const { [dimension]: name } of people) counts.set(name, (counts.get(name) ?? 0) + 1);

  const entries = [...stored];
  for (let at = 0; at < entries.length && counts.size > 0; at++) {
    const entry = entries[at];
    const more = entry && counts.get(entry[0]);
    if (!more) continue;
    entries[at] = toNameCount(entry[0], entry[1] + more, entry[2]);
    counts.delete(entry[0]);
  }
  const limit = capacity[dimension];
  const missed = stored.length < limit ? 0 : Math.min(...stored.map(upperBound));
  for (const [name, clicks] of counts) entries.push(toNameCount(name, clicks, missed));
  return entries.length > limit
    ? entries.sort((a, b) => upperBound(b) - upperBound(a) || b[1] - a[1]).slice(0, limit)
    : entries;
}

/** The most frequent names across the lists, then `other` for the rest of `total`. A name's count is never too high. */
export function topNames(lists: readonly (readonly NameCount[])[], total: number): NameCount[] {
  const counts = new Map<string, number>();
  for (const list of lists) for (const [name, clicks] of list) counts.set(name, (counts.get(name) ?? 0) + clicks);
  counts.delete(OTHER);
  const top = [...counts].sort((a, b) => b[1] - a[1] || byName(a, b)).slice(0, REPORTED);
  const rest = top.reduce((left, [, clicks]) => left - clicks, total);
  return rest > 0 ? [...top, [OTHER, rest]] : top;
}
