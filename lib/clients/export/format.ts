import { stringify } from 'csv-stringify/sync';
import type { Link } from '../../../lambdas/api/types.js';
import { SAFE_CSV } from '../../../lambdas/contract/csv.js';
import { exportColumns } from '../../../lambdas/contract/link-fields.js';
import { tryParseLinkId } from '../sdk/link-id.js';
import { joinTags, keepApostrophe } from '../import/spreadsheet.js';

/** The default domain is left out, so that its links go to the default domain of whichever service imports them. */
export const toExportRecord = ({ last_clicked_at, ...link }: Link) => ({
  ...link,
  domain: tryParseLinkId(link.id)?.domain ?? null,
  last_clicked_at,
});

const toJsonCell = (list: readonly object[]): string => (list.length > 0 ? JSON.stringify(list) : '');

const toCsvRecord = (link: Link) => ({
  ...toExportRecord(link),
  tags: joinTags(link.tags),
  rules: toJsonCell(link.rules),
  split: toJsonCell(link.split),
  blocked: link.statuses.includes('blocked'),
});

/** An export that can hold deleted links has one more column, because `status` does not say if they are blocked too. */
export const chooseColumns = (status: string | undefined): readonly string[] => [
  ...exportColumns,
  ...(status === 'deleted' || status === 'blocked' ? ['blocked'] : []),
  'last_clicked_at',
];

export const formatCsvHeader = (columns: readonly string[], bom = false): string =>
  (bom ? '\ufeff' : '') + stringify([columns]);

export const formatCsvRows = (links: readonly Link[], columns: readonly string[]): string =>
  stringify(links.map(toCsvRecord), { ...SAFE_CSV, cast: { string: keepApostrophe, boolean: String }, columns });
