// The ways in which a report splits its clicks. Storage, the API, the CSV and the clients all go by this list.

interface Declaration {
  /** In a click's event, in each row of the API's list, and as the CSV's `section`. */
  readonly name: string;
  /** The API's list. */
  readonly key: `top_${string}`;
  readonly label: string;
  /** The place of its list in a stored tally, which has no other name for it. It can never change. */
  readonly position: number;
  /** How many names a stored tally keeps. Readers tell a full list by this, so it can never change either. */
  readonly kept: number;
  /** Clients do not show the breakdown while this is its only name. */
  readonly usual?: string;
  /** For the OpenAPI document. */
  readonly description?: string;
}

const declared = [
  { name: 'country', key: 'top_countries', label: 'Countries', position: 0, kept: 256 },
  { name: 'referrer', key: 'top_referrers', label: 'Referrers', position: 1, kept: 256 },
  { name: 'browser', key: 'top_browsers', label: 'Browsers', position: 2, kept: 32 },
  { name: 'system', key: 'top_systems', label: 'Systems', position: 3, kept: 32 },
  { name: 'device', key: 'top_devices', label: 'Devices', position: 4, kept: 32 },
  {
    name: 'variant',
    key: 'top_variants',
    label: 'Variants',
    position: 5,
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

/** The breakdowns as the API gives them, such as `top_countries: [{ country: 'FR', clicks: 2 }]`. */
export type BreakdownLists = {
  [Each in Breakdown as Each['key']]: (Record<Each['name'], string> & { clicks: number })[];
};

export interface Count {
  readonly name: string;
  readonly clicks: number;
}

export const toBreakdownLists = (listCounts: (breakdown: Breakdown) => readonly Count[]): BreakdownLists =>
  Object.fromEntries(
    breakdowns.map((breakdown) => [
      breakdown.key,
      listCounts(breakdown).map(({ name, clicks }) => ({ [breakdown.name]: name, clicks })),
    ]),
  ) as BreakdownLists;

export const listCounts = (lists: BreakdownLists, { key, name }: Breakdown): Count[] =>
  lists[key].map((row) => ({ name: (row as typeof row & ClickNames)[name], clicks: row.clicks }));

/** The breakdowns that have something to tell, each with its counts. */
export const listShownBreakdowns = (lists: BreakdownLists) =>
  breakdowns
    .map((breakdown) => ({ ...breakdown, counts: listCounts(lists, breakdown) }))
    .filter(({ counts, usual }) => counts.some(({ name }) => name !== usual));
