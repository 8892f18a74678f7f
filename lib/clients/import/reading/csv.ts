import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { LONGEST_ROW, type Line } from './source.js';

export interface CsvRecord {
  readonly line: number;
  readonly cells: readonly string[];
  /** Why the cells cannot be trusted. */
  readonly problem?: string;
  /** For each cell, whether it is surely as it was typed. */
  readonly exact?: readonly boolean[];
}

const MAX_LINES_IN_A_ROW = 1000;
const UNCLOSED = 'a quote (") is opened and not closed. Inside quotes, write a quote twice.';

function parseRow(text: string, delimiter: string, relax_quotes: boolean): string[] | 'open' | 'broken' {
  try {
    // The text is one row, so no line break in it ends a record.
    const options = { delimiter, relax_quotes, trim: true, record_delimiter: '\0\n\0' };
    return parse(text, options)[0] ?? [];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'open' : 'broken';
  }
}

/** The cells of a row that is all on one line. A quote inside a cell, as in `5" nails`, is text. */
export function splitCells(text: string, delimiter: string): string[] | undefined {
  const cells = text.includes('"') ? parseRow(text, delimiter, true) : text.split(delimiter);
  return typeof cells === 'string' ? undefined : cells;
}

/** A line of the result file. */
export const formatCsvRow = (cells: readonly string[], delimiter = ','): string =>
  stringify([cells], {
    delimiter,
    quoted_match: /[,;\t\r]/,
    // A phone number must reach an SMS merge unchanged, and digits alone cannot be a harmful formula.
    cast: { string: (value) => ({ value, escape_formulas: !/^[+-][\d ()./-]*$/.test(value) }) },
  });

/**
 * Parses rows one at a time. With a parser of the whole stream, one stray quote would swallow all the rows after it.
 * Here only its own line fails.
 */
export async function* readCsvRecords(
  lines: AsyncIterator<Line, unknown>,
  delimiter: string,
): AsyncGenerator<CsvRecord> {
  const ahead: Line[] = [];

  async function peek(index: number): Promise<Line | undefined> {
    const next = index < ahead.length ? undefined : await lines.next();
    if (next && !next.done) ahead.push(next.value);
    return ahead[index];
  }

  async function continued(first: Line): Promise<string[] | undefined> {
    let text = first.text + first.end;
    for (let index = 0; index < MAX_LINES_IN_A_ROW && text.length < LONGEST_ROW; index++) {
      const line = await peek(index);
      if (!line) break;
      const cells = line.text.includes('"') ? parseRow(text + line.text, delimiter, false) : 'open';
      if (cells === 'broken') break;
      if (cells !== 'open') {
        ahead.splice(0, index + 1);
        return cells;
      }
      text += line.text + line.end;
    }
    return undefined;
  }

  for (let line = await peek(0); line; line = await peek(0)) {
    ahead.shift();
    const cells = splitCells(line.text, delimiter) ?? (await continued(line));
    yield { line: line.number, cells: cells ?? [line.text], problem: cells ? undefined : UNCLOSED };
  }
}
