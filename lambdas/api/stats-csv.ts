import { stringify } from 'csv-stringify/sync';
import { content, type Reply } from '../core/platform/http.js';
import type * as api from './types.js';

type Row = readonly [section: string, name: string, count: number | null, title?: string | null];

/** One table, so that any spreadsheet or script can filter it by `section`. */
export function statsCsvReply(stats: api.Stats | api.Overview): Reply {
  const links = 'top_links' in stats ? stats.top_links : [];
  const rows: Row[] = [
    ['total', 'clicks', stats.total_clicks],
    ['total', 'visitors', stats.unique_visitors],
    ['total', 'qr_clicks', stats.qr_clicks],
    ['total', 'bot_clicks', stats.bot_clicks],
    ...links.map(({ short_url, clicks, title }): Row => ['link', short_url, clicks, title]),
    ...stats.by_day.map(({ date, clicks }): Row => ['day', date, clicks]),
    ...(stats.by_hour ?? []).map(({ hour, clicks }): Row => ['hour', hour, clicks]),
    ...stats.top_countries.map(({ country, clicks }): Row => ['country', country, clicks]),
    ...stats.top_referrers.map(({ referrer, clicks }): Row => ['referrer', referrer, clicks]),
    ...stats.top_browsers.map(({ browser, clicks }): Row => ['browser', browser, clicks]),
    ...stats.top_systems.map(({ system, clicks }): Row => ['system', system, clicks]),
    ...stats.top_devices.map(({ device, clicks }): Row => ['device', device, clicks]),
    ...stats.top_variants.map(({ variant, clicks }): Row => ['variant', variant, clicks]),
  ];
  const text = stringify(rows, { header: true, columns: ['section', 'name', 'count', 'title'], escape_formulas: true });
  return content(200, 'text/csv; charset=utf-8', text, {
    'content-disposition': `attachment; filename="stats-${stats.from}-to-${stats.to}.csv"`,
  });
}
