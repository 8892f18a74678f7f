import { quote } from '../../sdk/text.js';
import type { Field } from '../fields.js';
import type { ImportOptions } from '../options.js';
import type { ColumnMap } from './column-map.js';
import { readCsvRecords, splitCells, type CsvRecord } from './csv.js';
import { detectLayout, readHead, type Layout } from './layout.js';
import { isBlankLine } from './row-reader.js';
import type { Line, Source } from './source.js';
import type { Table } from './table.js';

/** The programs that write these columns leave no cell out. */
const PROTECTION: readonly Field[] = ['has_password', 'used_clicks', 'password_hash'];

/** In a list, a space, a second URL, or a word after a separator in the path is more likely a further cell. */
const FURTHER_CELL = /\S\s+\S|[,;|]https?:\/\/|^[^?#]*[,;|][\p{L}\d][\p{L}\d_-]*[,;|]*$/iu;

/** In a list, a comma is part of the URL. */
async function* readList(lines: AsyncIterable<Line>, { delimiter, bare }: Layout): AsyncGenerator<CsvRecord> {
  for await (const { number: line, text } of lines) {
    if (/^\s*#/.test(text)) continue;
    const [first = '', ...others] = splitCells(text, delimiter) ?? [text];
    const cell = others.length === 0 || (bare && isBlankLine(others.join(''))) ? first : text;
    const problem =
      bare && FURTHER_CELL.test(cell)
        ? `${quote(cell)} is not one URL alone. If it is meant as one, give --header url.`
        : undefined;
    yield { line, cells: [cell], problem };
  }
}

function checkWidth({ cells }: CsvRecord, { matched, product }: ColumnMap, delimiter: string): string | undefined {
  // A row that was cut short must not lose its protection.
  const lost = matched
    .slice(cells.length)
    .find((field) => field && (PROTECTION.includes(field) || (product && field === 'disabled')));
  if (lost) return `the row ends before ${lost}, so it may have been cut short. Give it all ${matched.length} cells.`;
  if (isBlankLine(cells.slice(matched.length).join(''))) return undefined;
  return `${cells.length} cells under ${matched.length} columns. Put a cell that holds ${JSON.stringify(delimiter)} in quotes.`;
}

/** A table with any of the usual separators, or a list, which is a table of one column. */
export async function readCsv(source: Source, hasBom: boolean, options: ImportOptions): Promise<Table> {
  const layout = detectLayout(await readHead(source.lines()), options);
  const { delimiter, firstLine } = layout;
  async function* readBody(): AsyncGenerator<Line> {
    for await (const line of source.lines()) if (line.number >= firstLine) yield line;
  }

  return {
    ...layout,
    notes: layout.titles.map(({ number, text }) => ({
      message: `line ${number}: passed over as a title: ${quote(text)}`,
    })),
    unit: 'line',
    isConverted: false,
    hasBom,
    async *records(columns) {
      for await (const record of layout.isList ? readList(readBody(), layout) : readCsvRecords(readBody(), delimiter)) {
        yield { ...record, problem: record.problem ?? checkWidth(record, columns, delimiter) };
      }
    },
  };
}
