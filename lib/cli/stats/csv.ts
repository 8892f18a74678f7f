// The API's CSV, for the reports that the command puts together itself.
import { stringify } from 'csv-stringify/sync';
import { SAFE_CSV } from '../spreadsheet.js';
import { listBreakdowns, type Report } from './report.js';

type Row = readonly [section: string, name: string, count?: number | null, title?: string | null];

const toCsv = (rows: Row[]): string =>
  stringify(
    // From a list, the library would write a row without a title one cell short.
    rows.map(([section, name, count, title]) => ({ section, name, count, title })),
    { ...SAFE_CSV, header: true, columns: ['section', 'name', 'count', 'title'] },
  );

const listLinks = ({ top_links = [] }: Report): Row[] =>
  top_links.map((link) => ['link', link.short_url, link.clicks, link.title]);

export const formatTopLinksCsv = (report: Report): string => toCsv(listLinks(report));

export const formatReportCsv = (report: Report): string =>
  toCsv([
    ['total', 'clicks', report.total_clicks],
    ['total', 'visitors', report.unique_visitors],
    ['total', 'qr_clicks', report.qr_clicks],
    ['total', 'bot_clicks', report.bot_clicks],
    ...listLinks(report),
    ...report.by_day.map((day): Row => ['day', day.date, day.clicks]),
    ...(report.by_hour ?? []).map((hour): Row => ['hour', hour.hour, hour.clicks]),
    ...listBreakdowns(report).flatMap(({ section, counts }) =>
      counts.map(({ name, clicks }): Row => [section, name, clicks]),
    ),
  ]);
