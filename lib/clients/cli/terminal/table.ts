import { escapeControls, formatCount } from './text.js';

export type Cell = string | number | null;

const formatCell = (cell: Cell): string => (typeof cell === 'number' ? formatCount(cell) : escapeControls(cell ?? '-'));

/** Lines of aligned columns, with numbers to the right. The last column is not padded, so long text belongs there. */
export function formatTable(rows: readonly (readonly Cell[])[]): string[] {
  const columns = (rows[0] ?? []).map((_, index) => ({
    width: rows.reduce((widest, row) => Math.max(widest, formatCell(row[index] ?? null).length), 0),
    numeric: rows.some((row) => typeof row[index] === 'number'),
  }));
  return rows.map((row) =>
    columns
      .map(({ width, numeric }, index) => formatCell(row[index] ?? null)[numeric ? 'padStart' : 'padEnd'](width))
      .join('  ')
      .trimEnd(),
  );
}

export { formatMinute } from '../../sdk/text.js';
