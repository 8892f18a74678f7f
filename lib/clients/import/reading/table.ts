import { ImportError, RowError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { unguard } from '../spreadsheet.js';
import { ColumnMap } from './column-map.js';
import { checkChoices } from './columns.js';
import { formatCsvRow, type CsvRecord } from './csv.js';
import { normaliseName } from './names.js';
import type { Product } from './products.js';
import { addCells, isBlankLine, type RowReader } from './row-reader.js';

/** Rows of cells under names: CSV, a sheet, or a web server's redirects. */
export interface Table extends Pick<RowReader, 'names' | 'notes' | 'unit' | 'isConverted'> {
  /** Those of the result file, which is CSV. */
  readonly delimiter?: string;
  readonly hasBom?: boolean;
  /** Set if the names are not the file's own. */
  readonly format?: Product;
  records(columns: ColumnMap): AsyncIterable<CsvRecord> | Iterable<CsvRecord>;
}

export function openTable(table: Table, options: ImportOptions): RowReader {
  const { names, delimiter, format } = table;
  checkChoices(names, options);
  const columns = new ColumnMap(names, options, format).check();
  if (!columns.matched.includes('url'))
    throw new ImportError('--header must name a url column, as in --header code,url.');
  // Concatenated files repeat their header.
  const isHeader = (cells: readonly string[]) =>
    names.every((name, index) => normaliseName(name) === normaliseName(cells[index] ?? ''));

  return {
    ...table,
    notes: [...table.notes, ...(names.length > 1 && !format ? [columns.describe()] : [])],
    product: columns.product,
    formatHeading: (added) => (table.hasBom ? '\ufeff' : '') + formatCsvRow(addCells(names, names, added), delimiter),
    async *rows() {
      for await (const { line, cells, exact, problem } of table.records(columns)) {
        if (isBlankLine(cells.join('')) || isHeader(cells)) continue;
        const plain = cells.map(unguard);
        yield {
          line,
          cells: plain,
          isExact: (field) => exact?.[columns.matched.indexOf(field)] ?? false,
          ...(problem ? { content: new RowError(problem) } : columns.read(plain)),
          withResult: (added) => formatCsvRow(addCells(names, cells, added), delimiter),
        };
      }
    },
  };
}
