import type { Overview, Stats } from '../../../../lambdas/api/types.js';

/** Unique visitors are left out: one person may follow several links, so they do not add up. */
export type Totals = Omit<Stats, 'code' | 'unique_visitors'>;

/** What the reports of a link, a tag and an owner have in common. */
export type Report = Totals & Partial<Pick<Overview, 'unique_visitors' | 'top_links'>>;

export interface Count {
  readonly name: string;
  readonly clicks: number;
}

interface Breakdown {
  readonly title: string;
  readonly counts: readonly Count[];
}

const toBreakdown = <Key extends string>(
  title: string,
  key: Key,
  entries: readonly (Record<NoInfer<Key>, string> & { clicks: number })[],
): Breakdown => ({ title, counts: entries.map((entry) => ({ name: entry[key], clicks: entry.clicks })) });

export const listBreakdowns = (totals: Totals): Breakdown[] => [
  toBreakdown('Countries', 'country', totals.top_countries),
  toBreakdown('Referrers', 'referrer', totals.top_referrers),
  toBreakdown('Browsers', 'browser', totals.top_browsers),
  toBreakdown('Systems', 'system', totals.top_systems),
  toBreakdown('Devices', 'device', totals.top_devices),
  toBreakdown('Variants', 'variant', totals.top_variants),
];
