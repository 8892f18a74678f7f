// The API's CSV, for the reports that the command puts together itself.
import { stringify } from 'csv-stringify/sync';
import { listStatsRows, STATS_CSV } from '../../../../lambdas/contract/stats-table.js';
import type { Report } from './report.js';

export const formatReportCsv = (report: Report): string => stringify(listStatsRows(report), STATS_CSV);

export const formatTopLinksCsv = (report: Report): string =>
  stringify(
    listStatsRows(report).filter(({ section }) => section === 'link'),
    STATS_CSV,
  );
