import { OTHER, type BreakdownLists, type Count } from './breakdowns.js';
import type { ClickFilters } from './click-filters.js';
import type { ConversionFigures, SplitTest } from './conversions.js';

/** The totals of as many days, just before a report's. */
export interface Previous extends Pick<ConversionFigures, 'conversions' | 'revenue'> {
  from: string;
  to: string;
  complete_from: string | null;
  total_clicks: number;
  bot_clicks: number;
  qr_clicks: number;
  unique_visitors: number | null;
  /** What to set against the report's `total_clicks`. Part of today against a whole day would look like a fall. */
  comparable_clicks: number;
  /** While the report's period is not over, the moment at which this one had got as far. */
  comparable_until: string | null;
}

/** What every report has. Visitors are not among these, because they cannot be added up across links. */
export interface Figures extends BreakdownLists, ConversionFigures {
  from: string;
  to: string;
  tz: string;
  filters?: ClickFilters;
  /** The time before which the report lacks clicks, if it does. */
  complete_from: string | null;
  previous?: Previous;
  total_clicks: number;
  bot_clicks: number;
  qr_clicks: number;
  breakdown_total: number;
  by_day: { date: string; clicks: number }[];
  by_hour?: { hour: string; clicks: number }[];
  top_variants: { variant: string; clicks: number; conversions: number | null }[];
}

/** `handed_over` and `removed` links cannot be opened by the report's reader. */
export const topLinkStates = ['present', 'deleted', 'handed_over', 'removed'] as const;

export interface TopLink {
  id: string;
  short_url: string;
  title: string | null;
  external_id: string | null;
  state: (typeof topLinkStates)[number];
  clicks: number;
  conversions: number | null;
  /** The most clicks that `clicks` can lack. */
  max_uncounted_clicks: number;
}

/** The report of a link, a tag or an owner. */
export interface StatsReport extends Figures {
  code?: string;
  owner?: string;
  tag?: string | null;
  unique_visitors?: number | null;
  split_test?: SplitTest;
  top_links?: TopLink[];
  /** All of a tag's. */
  links?: TopLink[];
}

/** The clicks of a report that are not among those of `links`. */
export const countOtherClicks = ({ total_clicks }: Pick<Figures, 'total_clicks'>, links: readonly TopLink[]): number =>
  links.reduce((left, { clicks }) => left - clicks, total_clicks);

/** The most clicked first. */
export const rankNames = (counts: ReadonlyMap<string, number>): Count[] =>
  Array.from(counts, ([name, clicks]) => ({ name, clicks })).sort(
    (a, b) => b.clicks - a.clicks || (a.name < b.name ? -1 : 1),
  );

/** The `most` names with the most clicks, and then `other` for the rest of `total`. */
export function listTopNames(counts: ReadonlyMap<string, number>, total: number, most: number): Count[] {
  const top = rankNames(counts)
    .filter(({ name }) => name !== OTHER)
    .slice(0, most);
  const rest = top.reduce((left, { clicks }) => left - clicks, total);
  return rest > 0 ? [...top, { name: OTHER, clicks: rest }] : top;
}
