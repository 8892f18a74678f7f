import { quote } from '../../sdk/text.js';
import { TooLargeError } from '../../workbook/archive.js';
import { readWorkbook, type Sheet } from '../../workbook/reader.js';
import type { Cell } from '../../workbook/sheet.js';
import { ImportError } from '../errors.js';
import { keepApostrophe } from '../spreadsheet.js';
import { looksLikeUrl } from '../values/destination.js';
import type { TableSource } from './csv-reader.js';
import { LONGEST_ROW, type ImportFile } from './source.js';

/** Up to here an empty column keeps its place, for `--header`. Further out, a stray value must not widen every row. */
const KEPT_COLUMNS = 26;

/** The URL that a cell stands for. Where that is in doubt, it is a sentence, which the row then fails on. */
function toUrl({ text, link }: Cell): string {
  if (link === undefined || link === text) return text;
  if (link === null) return `[hyperlink from a formula that is not read] ${text}`;
  if (!/^([a-z][a-z\d+.-]+:|www\.)/i.test(link)) return `[hyperlink to the file ${link}] ${text}`;
  // A spreadsheet keeps a cell's old hyperlink when another URL is typed over it.
  const shown = /^https?:\/\//i.test(text) && URL.parse(text)?.href;
  const isSame = !shown || shown === URL.parse(link)?.href || shown === URL.parse(link.replace(/[?#].*/, ''))?.href;
  return isSame ? link : `[hyperlink to another URL, ${link}] ${text}`;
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
  throw new ImportError(`${missing}The workbook has ${names.map(quote).join(', ')}.`, {
    hint: `Choose a sheet, as in --sheet ${quote(names[0] ?? '')}.`,
    question: {
      text: 'Which sheet holds the links?',
      choices: names.map((sheet) => ({ label: sheet, answer: { sheet } })),
    },
  });
}

function readSheets(bytes: Uint8Array): Sheet[] {
  try {
    return readWorkbook(bytes);
  } catch (error) {
    if (error instanceof TooLargeError) throw new ImportError(`${error.message} Save it as "CSV UTF-8".`);
    throw new ImportError(
      'This is a zip file, but no .xlsx workbook that can be read. Unpack it, or save the table as .xlsx or "CSV UTF-8".',
    );
  }
}

/** A sheet of an .xlsx workbook, read whole. */
export async function readSheet(file: ImportFile, chosen: string | undefined): Promise<TableSource> {
  const { name, rows } = chooseSheet(readSheets(new Uint8Array(await file.slice(0, file.size).arrayBuffer())), chosen);
  const used = new Set<number>();
  for (const [row, cells] of rows) {
    for (const { column } of cells) used.add(column);
    const length = cells.reduce((sum, { text }) => sum + text.length, 0);
    if (length > LONGEST_ROW) throw new ImportError(`Row ${row} is over a million characters long.`);
  }
  const far = [...used].filter((column) => column >= KEPT_COLUMNS).sort((a, b) => a - b);
  const places = new Map(far.map((column, index) => [column, KEPT_COLUMNS + index]));

  function arrange(cells: readonly Cell[]): (Cell | undefined)[] {
    const row: Cell[] = [];
    for (const cell of cells) row[places.get(cell.column) ?? cell.column] = cell;
    return Array.from(row);
  }

  return {
    // It tells Excel, and the mail merges that go through it, that the result is UTF-8.
    hasBom: true,
    *lines() {
      for (const [number, cells] of rows) {
        const quoted = arrange(cells).map((cell) => `"${cell ? toUrl(cell).replaceAll('"', '""') : ''}"`);
        yield { number, text: quoted.join(), end: '\n' };
      }
    },
    sheet: {
      name,
      *records(holdsUrl) {
        for (const [line, cells] of rows) {
          const row = arrange(cells);
          const texts = row.map((cell, index) => (cell && holdsUrl(index) ? toUrl(cell) : (cell?.text ?? '')));
          const exact = row.map((cell) => cell?.isText ?? false);
          // An apostrophe in a text cell is the user's own. In any other, it came with a CSV file.
          yield { line, exact, cells: texts.map((text, index) => (exact[index] ? keepApostrophe(text) : text)) };
        }
      },
    },
  };
}
