import { quote } from '../../sdk/text.js';
import { TooLargeError } from '../../workbook/archive.js';
import { createGrid, NEAR_COLUMNS } from '../../workbook/grid.js';
import { readWorkbook, type Sheet } from '../../workbook/reader.js';
import type { Cell } from '../../workbook/sheet.js';
import { ImportError } from '../errors.js';
import { isDestination, isMultiple, type Field } from '../fields.js';
import type { ImportOptions } from '../options.js';
import { ask } from '../questions.js';
import { keepApostrophe } from '../spreadsheet.js';
import { looksLikeUrl } from '../values/destination.js';
import { findField } from './columns.js';
import { detectLayout, readHead } from './layout.js';
import type { ImportFile } from './source.js';
import type { Table } from './table.js';

/** The URL that a cell stands for. Where that is in doubt, it is a sentence, which the row then fails on. */
function toUrl({ text, link }: Cell): string {
  if (link === undefined || link === text) return text;
  if (link === null) return `[hyperlink from a formula that is not read] ${text}`;
  if (!/^([a-z][a-z\d+.-]+:|www\.)/i.test(link)) return `[hyperlink to the file ${link}] ${text}`;
  // A spreadsheet keeps a cell's old hyperlink when another URL is typed over it.
  const shown = looksLikeUrl(text) && text.includes('/') && URL.parse(text.replace(/^(?!https?:)/i, '//'), link)?.href;
  const isSame = !shown || shown === URL.parse(link)?.href || shown === URL.parse(link.replace(/[?#].*/, ''))?.href;
  return isSame ? link : `[hyperlink to another URL, ${link}] ${text}`;
}

function readCell(cell: Cell, field: Field | undefined): string {
  const text = isDestination(field) || (isMultiple(field) && !looksLikeUrl(cell.text)) ? toUrl(cell) : cell.text;
  // An apostrophe in a text cell is the user's own. In any other, it came with a CSV file.
  return cell.isText ? keepApostrophe(text) : text;
}

function chooseSheet(sheets: readonly Sheet[], chosen: string | undefined): Sheet {
  const filled = sheets.filter(({ rows }) => rows.size > 0);
  const holdsUrl = (cells: Cell[]) => cells.some(({ text, link }) => looksLikeUrl(link ?? text));
  const linked = filled.filter(({ rows }) => [...rows.values()].some(holdsUrl));
  const named = filled.filter(({ name }) => name.toLowerCase() === chosen?.toLowerCase());
  const candidates = linked.length > 0 ? linked : filled;
  const [match, other] = chosen === undefined ? candidates : named;
  if (match && !other) return match;
  if (filled.length === 0) throw new ImportError('The workbook is empty.');
  const names = candidates.map(({ name }) => name);
  const missing = chosen === undefined ? '' : `There is no sheet ${quote(chosen)}. `;
  const choices = names.map((sheet) => [sheet, { sheet }] as const);
  const advice = ask(
    'Which sheet holds the links?',
    choices,
    `Choose a sheet, as in --sheet ${quote(names[0] ?? '')}.`,
  );
  throw new ImportError(`${missing}The workbook has ${names.map(quote).join(', ')}.`, advice);
}

/** A sheet of an .xlsx workbook, read whole. */
export async function readSheet(file: ImportFile, options: ImportOptions): Promise<Table> {
  const bytes = new Uint8Array(await file.slice(0, file.size).arrayBuffer());
  let sheets: Sheet[];
  try {
    sheets = readWorkbook(bytes);
  } catch (error) {
    if (error instanceof TooLargeError) throw new ImportError(`${error.message} Save it as "CSV UTF-8".`);
    throw new ImportError(
      'This is a zip file, but no .xlsx workbook that can be read. Unpack it, or save the table as .xlsx or "CSV UTF-8".',
    );
  }
  const { name, rows } = chooseSheet(sheets, options.sheet);
  const listRows = createGrid(rows);
  // The header is found as it is in CSV. A column's name stays one, even if it has a hyperlink.
  function* listLines() {
    for (const [number, row] of listRows()) {
      const texts = row.map((cell) => (!cell ? '' : findField(cell.text) ? cell.text : toUrl(cell)));
      yield { number, text: texts.map((text) => `"${text.replaceAll('"', '""')}"`).join(), end: '' };
    }
  }
  const { names, titles, firstLine } = detectLayout(await readHead(listLines()), options);
  const notes = titles.map(
    ({ number, text }) => `row ${number}: passed over as a title: ${quote(text.replace(/^[",]+|[",]+$/g, ''))}`,
  );
  return {
    names,
    notes: [`Reading the sheet ${quote(name)}.`, ...notes].map((message) => ({ message })),
    unit: 'row',
    isConverted: true,
    // It tells Excel, and the mail merges that go through it, that the result is UTF-8.
    hasBom: true,
    *records({ matched }) {
      for (const [line, row] of listRows()) {
        const isUnnamed = row.slice(names.length, NEAR_COLUMNS).some((cell) => cell?.text.trim());
        if (line < firstLine || !(isUnnamed || row.slice(0, names.length).some(Boolean))) continue;
        yield {
          line,
          cells: row.map((cell, index) => (cell ? readCell(cell, matched[index]) : '')),
          exact: row.map((cell) => cell?.isText ?? false),
          problem: isUnnamed ? 'a cell is in a column without a name. Name the column, or empty the cell.' : undefined,
        };
      }
    },
  };
}
