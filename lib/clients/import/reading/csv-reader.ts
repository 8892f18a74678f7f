import { ImportError, RowError } from '../errors.js';
import { quote } from '../../sdk/text.js';
import type { Field } from '../fields.js';
import type { ImportOptions } from '../options.js';
import type { Remark } from '../remarks.js';
import { unguard } from '../spreadsheet.js';
import { ColumnMap } from './column-map.js';
import { checkChoices } from './columns.js';
import { formatCsvRow, readCsvRecords, splitCells, type CsvRecord } from './csv.js';
import { detectLayout, type Layout } from './layout.js';
import { normaliseName } from './names.js';
import { addCells, isBlankLine, type Added, type RawRow, type RowReader, type RowUnit } from './row-reader.js';
import type { Line } from './source.js';

export interface TableSource {
  /** Whether the result file starts with a byte-order mark. */
  readonly hasBom: boolean;
  lines(): AsyncIterable<Line> | Iterable<Line>;
  /** If the table is from a workbook. Its lines then serve only to find the header. */
  readonly sheet?: { readonly name: string; records(fields: ColumnMap['matched']): Iterable<CsvRecord> };
}

/** The programs that write these columns leave no cell out. */
const PROTECTION: readonly Field[] = ['has_password', 'used_clicks', 'password_hash'];

/** In a list, a space, a second URL, or a word after a separator in the path is more likely a further cell. */
const FURTHER_CELL = /\S\s+\S|[,;|]https?:\/\/|^[^?#]*[,;|][\p{L}\d][\p{L}\d_-]*[,;|]*$/iu;

/** A table with any of the usual separators, or a list, which is a table of one column. */
export class CsvReader implements RowReader {
  readonly notes: Remark[];
  readonly unit: RowUnit;
  readonly product: ColumnMap['product'];
  readonly isConverted: boolean;
  private readonly layout: Layout;
  private readonly columns: ColumnMap;
  /** Without the empty columns that a separator at the end of each line makes. */
  readonly names: string[];

  constructor(
    private readonly source: TableSource,
    head: readonly Line[],
    options: ImportOptions,
  ) {
    this.layout = detectLayout(head, options);
    const { names, headerLine, firstLine } = this.layout;
    this.names = names.slice(0, names.findLastIndex(Boolean) + 1);
    checkChoices(this.names, options);
    this.columns = new ColumnMap(this.names, options).check();
    this.product = this.columns.product;
    this.isConverted = source.sheet !== undefined;
    this.unit = source.sheet ? 'row' : 'line';
    if (!this.columns.matched.includes('url'))
      throw new ImportError('--header must name a url column, as in --header code,url.');

    const skipped = head.filter((line) => line.number < (headerLine ?? firstLine));
    this.notes = [
      ...(source.sheet ? [{ message: `Reading the sheet ${quote(source.sheet.name)}.` }] : []),
      ...skipped.map(({ number, text }) => ({
        message: `${this.unit} ${number}: passed over as a title: ${quote(source.sheet ? text.replace(/^[",]+|[",]+$/g, '') : text)}`,
      })),
      ...(this.names.length > 1 ? [this.columns.describe()] : []),
    ];
  }

  formatHeading(added: Added): string {
    return `${this.source.hasBom ? '\ufeff' : ''}${formatCsvRow(addCells(this.names, this.names, added), this.layout.delimiter)}`;
  }

  async *rows(): AsyncGenerator<RawRow> {
    const { delimiter, names, firstLine } = this.layout;
    const rows =
      this.source.sheet?.records(this.columns.matched) ??
      (names.length > 1 ? readCsvRecords(this.body(), delimiter) : this.wholeLines());
    for await (const { line, cells, exact, problem: given } of rows) {
      if (line < firstLine || isBlankLine(cells.join('')) || this.isHeader(cells)) continue;
      // A sheet's cells cannot run into each other, nor be cut off.
      const problem = given ?? (this.source.sheet ? undefined : this.findProblem(cells));
      const plain = cells.map(unguard);
      yield {
        line,
        cells: plain,
        isExact: (field) => exact?.[this.columns.matched.indexOf(field)] ?? false,
        ...(problem ? { content: new RowError(problem) } : this.columns.read(plain)),
        withResult: (added) => formatCsvRow(addCells(this.names, cells, added), delimiter),
      };
    }
  }

  private async *body(): AsyncGenerator<Line> {
    for await (const line of this.source.lines()) if (line.number >= this.layout.firstLine) yield line;
  }

  /** In a list, a comma is part of the URL. */
  private async *wholeLines(): AsyncGenerator<CsvRecord> {
    for await (const { number, text } of this.body()) {
      if (/^\s*#/.test(text)) continue;
      const [first = '', ...others] = splitCells(text, this.layout.delimiter) ?? [text];
      const isPadded = others.length === 0 || (this.layout.bare === true && isBlankLine(others.join('')));
      yield { line: number, cells: [isPadded ? first : text] };
    }
  }

  /** Concatenated files repeat their header. */
  private isHeader(cells: readonly string[]): boolean {
    return this.names.every((name, index) => normaliseName(name) === normaliseName(cells[index] ?? ''));
  }

  private findProblem(cells: readonly string[]): string | undefined {
    if (this.layout.bare && FURTHER_CELL.test(cells[0] ?? '')) {
      return `${quote(cells[0] ?? '')} is not one URL alone. If it is meant as one, give --header url.`;
    }
    // A row that was cut short must not lose its protection.
    const lost = this.columns.matched
      .slice(cells.length)
      .find((field) => field && (PROTECTION.includes(field) || (this.product && field === 'disabled')));
    if (lost)
      return `the row ends before ${lost}, so it may have been cut short. Give it all ${this.names.length} cells.`;
    if (isBlankLine(cells.slice(this.names.length).join(''))) return undefined;
    const separator = JSON.stringify(this.layout.delimiter);
    return `${cells.length} cells under ${this.names.length} columns. Put a cell that holds ${separator} in quotes.`;
  }
}
