// A report as one table, which a spreadsheet or a script can filter by `section`.
import { breakdowns, listCounts } from './breakdowns.js';
import { SAFE_CSV } from './csv.js';
import type { StatsReport } from './stats-report.js';

interface StatsRow {
  readonly section: string;
  readonly name: string;
  readonly count?: number | null;
  readonly title?: string | null;
  readonly external_id?: string | null;
}

export const STATS_CSV = { ...SAFE_CSV, header: true, columns: ['section', 'name', 'count', 'title', 'external_id'] };

export const listStatsRows = ({ top_links = [], by_hour = [], ...report }: StatsReport): StatsRow[] => [
  { section: 'total', name: 'clicks', count: report.total_clicks },
  { section: 'total', name: 'visitors', count: report.unique_visitors },
  { section: 'total', name: 'qr_clicks', count: report.qr_clicks },
  { section: 'total', name: 'bot_clicks', count: report.bot_clicks },
  ...top_links.map(({ short_url, clicks, title, external_id }) => ({
    section: 'link',
    name: short_url,
    count: clicks,
    title,
    external_id,
  })),
  ...report.by_day.map(({ date, clicks }) => ({ section: 'day', name: date, count: clicks })),
  ...by_hour.map(({ hour, clicks }) => ({ section: 'hour', name: hour, count: clicks })),
  ...breakdowns.flatMap((breakdown) =>
    listCounts(report, breakdown).map(({ name, clicks }) => ({ section: breakdown.name, name, count: clicks })),
  ),
];
