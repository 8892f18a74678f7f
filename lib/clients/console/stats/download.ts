import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { listStatsRows, STATS_CSV } from '../../../../lambdas/contract/stats-table.js';
import { saveFile } from '../controls/save-file.js';
import { toFileName } from '../format.js';
import type { Days } from './periods.js';

/** Excel needs it to read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

export const saveCsv = (csv: Blob | string, name: string, { from, to }: Days): void =>
  saveFile(new Blob([BYTE_ORDER_MARK, csv], { type: 'text/csv' }), toFileName(`${name}-${from}-${to}.csv`));

/** The file is made of the report on screen, so the two cannot differ. */
export async function saveReport(report: StatsReport, name: string): Promise<void> {
  const { stringify } = await import('csv-stringify/sync');
  saveCsv(stringify(listStatsRows(report), STATS_CSV), name, report);
}
