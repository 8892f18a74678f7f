// A report as one table, which a spreadsheet or a script can filter by `section`.
import { SAFE_CSV } from './csv.js';

type Counts<Name extends string> = readonly (Readonly<Record<Name, string>> & { readonly clicks: number })[];

interface Report {
  readonly total_clicks: number;
  readonly bot_clicks: number;
  readonly qr_clicks: number;
  readonly unique_visitors?: number | null;
  readonly top_links?: readonly {
    readonly short_url: string;
    readonly title: string | null;
    readonly clicks: number;
  }[];
  readonly by_day: Counts<'date'>;
  readonly by_hour?: Counts<'hour'>;
  readonly top_countries: Counts<'country'>;
  readonly top_referrers: Counts<'referrer'>;
  readonly top_browsers: Counts<'browser'>;
  readonly top_systems: Counts<'system'>;
  readonly top_devices: Counts<'device'>;
  readonly top_variants: Counts<'variant'>;
}

export interface StatsRow {
  readonly section: string;
  readonly name: string;
  readonly count?: number | null;
  readonly title?: string | null;
}

export const STATS_CSV = { ...SAFE_CSV, header: true, columns: ['section', 'name', 'count', 'title'] };

const toRows = <Name extends string>(
  key: Name,
  counts: Counts<NoInfer<Name>> = [],
  section: string = key,
): StatsRow[] => counts.map((entry) => ({ section, name: entry[key], count: entry.clicks }));

export const listStatsRows = ({ top_links = [], ...report }: Report): StatsRow[] => [
  { section: 'total', name: 'clicks', count: report.total_clicks },
  { section: 'total', name: 'visitors', count: report.unique_visitors },
  { section: 'total', name: 'qr_clicks', count: report.qr_clicks },
  { section: 'total', name: 'bot_clicks', count: report.bot_clicks },
  ...top_links.map(({ short_url, clicks, title }) => ({ section: 'link', name: short_url, count: clicks, title })),
  ...toRows('date', report.by_day, 'day'),
  ...toRows('hour', report.by_hour),
  ...toRows('country', report.top_countries),
  ...toRows('referrer', report.top_referrers),
  ...toRows('browser', report.top_browsers),
  ...toRows('system', report.top_systems),
  ...toRows('device', report.top_devices),
  ...toRows('variant', report.top_variants),
];
