import { stringify } from 'csv-stringify/sync';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readWorkbook, { type Sheet } from 'read-excel-file/universal';
import { quote } from '../../sdk/text.js';
import { ImportError } from '../errors.js';
import { looksLikeUrl } from '../values/destination.js';
import type { TableSource } from './csv-reader.js';
import type { ImportFile } from './source.js';

/** A small zip file can unpack to gigabytes. */
const MAX_UNPACKED_MEGABYTES = 250;

/**
 * Packs the workbook again without compression. The library would inflate a large sheet in a worker, which the
 * console's content security policy forbids. It would also read a cell with an error such as #REF! as empty, which in a
 * column of expiry dates means "never", so those are marked as text.
 */
function repack(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= MAX_UNPACKED_MEGABYTES * 1_000_000) return true;
      throw new ImportError(`The workbook unpacks to over ${MAX_UNPACKED_MEGABYTES} MB. Save it as "CSV UTF-8".`);
    },
  });
  for (const [name, part] of Object.entries(parts)) {
    if (name.includes('worksheets/'))
      parts[name] = strToU8(strFromU8(part).replace(/(<(?:\w+:)?c [^<>]*\bt=")e"/g, '$1str"'));
  }
  return zipSync(parts, { level: 0 });
}

/** A workbook's times have no zone. With slashes, a code that was turned into a date is noticed as it is in CSV. */
function formatCell(cell: unknown): string {
  if (!(cell instanceof Date)) return cell === null ? '' : `${cell as string | boolean}`;
  const time = new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON() as string | null;
  return time?.slice(0, 19).replaceAll('-', '/').replace('T00:00:00', '').replace('T', ' ') ?? '#NUM!';
}

function chooseSheet(sheets: readonly Sheet<string>[], chosen: string | undefined): Sheet<string> {
  const filled = sheets.filter(({ data }) => data.length > 0);
  const linked = filled.filter(({ data }) => data.some((row) => row.some((cell) => looksLikeUrl(formatCell(cell)))));
  const named = filled.filter(({ sheet }) => sheet.toLowerCase() === chosen?.toLowerCase());
  const candidates = linked.length > 0 ? linked : filled;
  const [match, other] = chosen === undefined ? candidates : named;
  if (match && !other) return match;
  if (filled.length === 0) throw new ImportError('The workbook is empty.');
  const names = candidates.map(({ sheet }) => sheet);
  const missing = chosen === undefined ? '' : `There is no sheet ${quote(chosen)}. `;
  throw new ImportError(`${missing}The workbook has ${names.map(quote).join(', ')}.`, {
    hint: `Choose a sheet, as in --sheet ${quote(names[0] ?? '')}.`,
    question: {
      text: 'Which sheet holds the links?',
      choices: names.map((sheet) => ({ label: sheet, answer: { sheet } })),
    },
  });
}

/** A sheet of an .xlsx workbook, read whole, with each row as a line of CSV. */
export async function readSheet(file: ImportFile, name: string | undefined): Promise<TableSource> {
  const bytes = new Uint8Array(await file.slice(0, file.size).arrayBuffer());
  let sheets: Sheet<string>[];
  try {
    // A whole number stays text, because a long id would be rounded.
    const parseNumber = (text: string): string => (/^\d+$/.test(text) ? text : String(Number(text)));
    sheets = await readWorkbook(repack(bytes), { parseNumber });
  } catch (error) {
    if (error instanceof ImportError) throw error;
    throw new ImportError(
      'This is a zip file, but no .xlsx workbook that can be read. Unpack it, or save the table as .xlsx or "CSV UTF-8".',
    );
  }
  const { sheet, data } = chooseSheet(sheets, name);
  return {
    sheet,
    // It tells Excel, and the mail merges that go through it, that the result is UTF-8.
    hasBom: true,
    *lines() {
      for (const [index, row] of data.entries()) {
        yield { number: index + 1, text: stringify([row.map(formatCell)], { eof: false, quoted: true }), end: '\n' };
      }
    },
  };
}
