// A report as one table, which a spreadsheet or a script can filter by `section`.
import { breakdowns, listCounts, OTHER } from './breakdowns.js';
import { listConversionRows } from './conversion-table.js';
import { SAFE_CSV } from './csv.js';
import { formatLocalTime } from './local-time.js';
import { countOtherClicks, type Previous, type StatsReport } from './stats-report.js';

interface StatsRow {
  readonly section: string;
  readonly name: string;
  readonly count?: number | null;
  readonly title?: string | null;
  readonly external_id?: string | null;
}

export const STATS_CSV = { ...SAFE_CSV, header: true, columns: ['section', 'name', 'count', 'title', 'external_id'] };

/** What the figures are of. These rows have their text in `title`, so that `count` holds only numbers. */
function listSubjectRows({ code, owner, tag, from, to, tz, complete_from, filters = {} }: StatsReport): StatsRow[] {
  const facts = { code, owner, tag, from, to, tz, complete_from: complete_from && formatLocalTime(complete_from, tz) };
  return [
    ...Object.entries(facts).flatMap(([name, title]) => (title ? { section: 'report', name, title } : [])),
    ...Object.entries(filters).flatMap(([name, values]) => values.map((title) => ({ section: 'filter', name, title }))),
  ];
}

function listPreviousRows({ previous, tz }: StatsReport): StatsRow[] {
  if (!previous) return [];
  const { from, to, complete_from, comparable_until } = previous;
  const toLocal = (time: string | null) => time && formatLocalTime(time, tz);
  const facts = { from, to, complete_from: toLocal(complete_from), comparable_until: toLocal(comparable_until) };
  return [
    ...listTotalRows('previous', previous),
    { section: 'previous', name: 'comparable_clicks', count: previous.comparable_clicks },
    ...Object.entries(facts).flatMap(([name, title]) => (title ? { section: 'previous', name, title } : [])),
  ];
}

const listTotalRows = (section: string, totals: StatsReport | Previous): StatsRow[] => [
  { section, name: 'clicks', count: totals.total_clicks },
  { section, name: 'visitors', count: totals.unique_visitors },
  { section, name: 'qr_clicks', count: totals.qr_clicks },
  { section, name: 'bot_clicks', count: totals.bot_clicks },
];

/** They add up to the total. */
function listLinkRows(report: StatsReport): StatsRow[] {
  const links = report.links ?? report.top_links;
  if (!links) return [];
  const rest = countOtherClicks(report, links);
  return [
    ...links.map(({ short_url, clicks, title, external_id }) => ({
      section: 'link',
      name: short_url,
      count: clicks,
      title,
      external_id,
    })),
    ...(rest > 0 ? [{ section: 'link', name: OTHER, count: rest }] : []),
    ...links.flatMap(({ short_url: name, max_uncounted_clicks: count }) =>
      count > 0 ? { section: 'max_uncounted_clicks', name, count } : [],
    ),
    ...links.flatMap(({ short_url: name, state }) =>
      state === 'present' ? [] : { section: 'state', name, title: state },
    ),
  ];
}

/** A day or an hour that may have had clicks, but has none on record, has an empty count. */
function listTimeRows({ by_day, by_hour = [], complete_from, tz }: StatsReport): StatsRow[] {
  const lastLacking = complete_from ? new Date(Date.parse(complete_from) - 1).toISOString() : '';
  const lastDate = lastLacking && formatLocalTime(lastLacking, tz).slice(0, 10);
  const toCount = (clicks: number, isLacking: boolean) => (clicks === 0 && isLacking ? null : clicks);
  return [
    ...by_day.map(({ date, clicks }) => ({ section: 'day', name: date, count: toCount(clicks, date <= lastDate) })),
    ...by_hour.map(({ hour, clicks }) => ({
      section: 'hour',
      name: formatLocalTime(hour, tz),
      count: toCount(clicks, hour <= lastLacking),
    })),
  ];
}

export const listStatsRows = (report: StatsReport): StatsRow[] => [
  ...listTotalRows('total', report),
  ...listLinkRows(report),
  ...listTimeRows(report),
  ...breakdowns.flatMap((breakdown) =>
    listCounts(report, breakdown).map(({ name, country, clicks }) => ({
      section: breakdown.name,
      name,
      count: clicks,
      title: country,
    })),
  ),
  ...listConversionRows(report),
  ...listPreviousRows(report),
  ...listSubjectRows(report),
];
