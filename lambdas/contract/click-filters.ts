import { breakdowns, type Breakdown } from './breakdowns.js';

export const clickLimits = {
  /** The clicks, bots' included, that one filtered request reads. */
  filteredRows: 2_000_000,
  /** The values of one filter, and the characters of a name. */
  filterValues: 50,
  name: 100,
  /** The clicks in a page of the list, and those that it looks at before it ends early. */
  page: 1000,
  defaultPage: 50,
  pageSearch: 500_000,
  /** The clicks in a file that is not read in pages. */
  file: 10_000,
  /** The links whose own stats are added to an owner's report, for days that the first release counted. */
  format1Links: 2000,
  /** The clicks that an erasure counts again in one day of an owner's or everyone's: those of the link's quarter hours. */
  erasedDayRows: 1_000_000,
} as const;

export type ClickFilterName = Breakdown['name'] | 'qr';

export const clickFilterNames: readonly ClickFilterName[] = [...breakdowns.map(({ name }) => name), 'qr'];

/** A click must match one value of each filter. Those of `qr` are `true` and `false`. */
export type ClickFilters = Partial<Record<ClickFilterName, string[]>>;
