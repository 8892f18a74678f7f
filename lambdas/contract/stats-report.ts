import type { BreakdownLists, Count } from './breakdowns.js';

/** What every report has. Visitors are not among these, because they cannot be added up across links. */
export interface Figures extends BreakdownLists {
  from: string;
  to: string;
  tz: string;
  total_clicks: number;
  bot_clicks: number;
  qr_clicks: number;
  breakdown_total: number;
  by_day: { date: string; clicks: number }[];
  by_hour?: { hour: string; clicks: number }[];
}

export interface TopLink {
  id: string;
  short_url: string;
  title: string | null;
  external_id: string | null;
  clicks: number;
}

/** The report of a link, a tag or an owner. */
export interface StatsReport extends Figures {
  unique_visitors?: number | null;
  top_links?: TopLink[];
}

const OTHER = 'other';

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
