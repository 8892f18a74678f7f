import { hasBom } from '../../sdk/decode-text.js';
import { tryParseJson } from '../../sdk/text.js';
import { ImportError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { checkBase } from '../values/destination.js';
import { isRecord } from '../values/scalars.js';
import { apache } from './apache.js';
import { CsvReader, type TableSource } from './csv-reader.js';
import { isOneLink, readJsonDocument } from './json-document.js';
import { openJson, readJsonLines } from './json-reader.js';
import { netlify } from './netlify.js';
import { nginx } from './nginx.js';
import { rejectOtherFormats } from './other-formats.js';
import { openRedirects } from './redirect-reader.js';
import { isBlankLine, isComment, type RowReader } from './row-reader.js';
import { LongLineError, Source, type ImportFile, type Line } from './source.js';

const HEAD_LINES = 50;
const START_BYTES = 4096;

async function readHead(source: Pick<TableSource, 'lines'>, keep: (text: string) => boolean = () => true) {
  const head: Line[] = [];
  for await (const line of source.lines()) {
    if (!isBlankLine(line.text) && keep(line.text) && head.push(line) === HEAD_LINES) break;
  }
  return head;
}

async function openTable(source: TableSource, options: ImportOptions): Promise<RowReader> {
  const head = await readHead(source);
  if (head.length === 0) throw new ImportError('The file is empty.');
  return new CsvReader(source, head, options);
}

/** The format is detected from the content, so the file's name does not matter and a pipe needs no option. */
export async function detectFormat(file: ImportFile, options: ImportOptions): Promise<RowReader> {
  checkBase(options.base);
  const startBytes = new Uint8Array(await file.slice(0, START_BYTES).arrayBuffer());
  const start = String.fromCharCode(...startBytes);
  if (start.startsWith('PK\x03\x04')) {
    const { readSheet } = await import('./workbook.js');
    return openTable(await readSheet(file, options.sheet), options);
  }
  if (options.sheet !== undefined) throw new ImportError('The file is no workbook, so it has no sheets.');
  rejectOtherFormats(start);

  const source = new Source(file, options.encoding);
  const openDocument = async () => openJson(await readJsonDocument(source, options), options);
  let head: string[];
  try {
    head = (await readHead(source, (text) => !isComment(text))).map(({ text }) => text.trim());
  } catch (error) {
    // A document may be all on one line.
    if (error instanceof LongLineError && /^[^\w"]{0,4}\s*[[{]/.test(start)) return openDocument();
    throw error;
  }
  if (isJsonDocument(head, options)) return openDocument();
  if (head[0]?.startsWith('{')) return openJson(readJsonLines(source), options);
  const format = options.header ? undefined : [apache, nginx, netlify].find((each) => each.matches(head));
  if (format) return openRedirects(source, format, options);
  return openTable({ lines: () => source.lines(), hasBom: hasBom(startBytes) }, options);
}

/** JSON Lines starts with a brace too, and its first line may be broken. */
function isJsonDocument([first = '', second]: readonly string[], options: ImportOptions): boolean {
  if (!first.startsWith('{')) return /^\[\s*($|[[{"\]])/.test(first);
  const value = tryParseJson(first);
  if (isRecord(value)) return second === undefined && !isOneLink(value, options);
  return /[{[]$/.test(first) || (second !== undefined && !second.startsWith('{'));
}
