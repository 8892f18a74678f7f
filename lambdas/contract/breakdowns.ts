// The ways in which a report splits its clicks. Storage, the API, the CSV and the clients all go by this list.

interface Declaration {
  /** In a click's event, in each row of the API's list, and as the CSV's `section`. */
  readonly name: string;
  /** The API's list. */
  readonly key: `top_${string}`;
  readonly label: string;
  /** What stored items call it. It is short because every item repeats it, and it can never change. */
  readonly column: string;
  /** How many names a stored tally keeps. Readers tell a full list by this, so it can never change either. */
  readonly kept: number;
  /** Clients do not show the breakdown while this is its only name. */
  readonly usual?: string;
  /** For the OpenAPI document. */
  readonly description?: string;
}

const declared = [
  { name: 'country', key: 'top_countries', label: 'Countries', column: 'co', kept: 256 },
  {
    name: 'city',
    key: 'top_cities',
    label: 'Cities',
    column: 'ci',
    kept: 256,
    usual: 'unknown',
    description: '`country` is null for `unknown` and `other`.',
  },
  { name: 'referrer', key: 'top_referrers', label: 'Referrers', column: 're', kept: 256 },
  { name: 'browser', key: 'top_browsers', label: 'Browsers', column: 'br', kept: 32 },
  { name: 'system', key: 'top_systems', label: 'Systems', column: 'sy', kept: 32 },
  { name: 'device', key: 'top_devices', label: 'Devices', column: 'de', kept: 32 },
  {
    name: 'variant',
    key: 'top_variants',
    label: 'Variants',
    column: 'va',
    kept: 64,
    usual: 'default',
    description: "By the name of a rule or of a split's variant, or `default`, `before` or `expired`.",
  },
] as const satisfies readonly Declaration[];

export type Breakdown = (typeof declared)[number] & Pick<Declaration, 'usual' | 'description'>;

/** In the order in which reports show them. */
export const breakdowns: readonly Breakdown[] = declared;

/** What one click counts as in each breakdown. */
export type ClickNames = Record<Breakdown['name'], string>;

/** The name of what the log does not tell. */
export const UNKNOWN = 'unknown';

/** The name of all that a list leaves out. */
export const OTHER = 'other';

/** The breakdowns as the API gives them, such as `top_countries: [{ country: 'FR', clicks: 2 }]`. */
export type BreakdownLists = {
  [Each in Breakdown as Each['key']]: (Record<Each['name'], string> & {
    clicks: number;
  } & (Each['name'] extends 'city' ? { country: string | null } : unknown))[];
};

export interface Count {
  readonly name: string;
  /** Only for a city. */
  readonly country?: string | null;
  readonly clicks: number;
}

/** Many countries have a city of the same name, so a city is counted under a name such as `FR:Paris`. */
export const joinCity = (city: string, country?: string | null): string =>
  country && city !== UNKNOWN ? `${country}:${city}` : city;

export function splitCity(name: string): { city: string; country: string | null } {
  const colon = name.indexOf(':');
  return { city: name.slice(colon + 1), country: colon < 0 ? null : name.slice(0, colon) };
}

/** @param listCounts Names each city as `joinCity` does. */
export const toBreakdownLists = (listCounts: (breakdown: Breakdown) => readonly Count[]): BreakdownLists =>
  Object.fromEntries(
    breakdowns.map((breakdown) => [
      breakdown.key,
      listCounts(breakdown).map(({ name, clicks }) => ({
        ...(breakdown.name === 'city' ? splitCity(name) : { [breakdown.name]: name }),
        clicks,
      })),
    ]),
  ) as BreakdownLists;

export const listCounts = (lists: BreakdownLists, { key, name }: Breakdown): Count[] =>
  key === 'top_cities'
    ? lists[key].map(({ city, country, clicks }) => ({ name: city, country, clicks }))
    : lists[key].map((row) => ({ name: (row as typeof row & ClickNames)[name], clicks: row.clicks }));

/** The breakdowns that have something to tell, each with its counts. */
export const listShownBreakdowns = (lists: BreakdownLists) =>
  breakdowns
    .map((breakdown) => ({ ...breakdown, counts: listCounts(lists, breakdown) }))
    .filter(({ counts, usual }) => counts.some(({ name }) => name !== usual));
