import type { Archive } from './archive.js';
import { unescapeText } from './escapes.js';

/** What a cell's number format makes of it. */
export type Format = 'date' | 'text' | undefined;

/** What all sheets share. */
export interface SharedValues {
  readonly strings: readonly string[];
  /** By a cell's style. */
  readonly formats: readonly Format[];
  /** The day number of 1 January 1970. */
  readonly epoch: number;
}

const TEXT_FORMAT = 49;
const DATE_FORMATS = /^(1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/;

/** A phonetic guide is no part of a cell's text. */
export const isCellText = (element?: string, parent?: string): boolean => element === 't' && parent !== 'rPh';

/** A slice of a string keeps the whole of it in memory, which here is a chunk of XML. */
const detach = (text: string): string => ` ${text}`.slice(1);

export function readStrings(archive: Archive, path: string): string[] {
  const strings: string[] = [];
  let current = '';
  archive.parse(path, {
    text(text, element, parent) {
      if (isCellText(element, parent)) current += text;
    },
    close(name) {
      if (name !== 'si') return;
      strings.push(detach(unescapeText(current)));
      current = '';
    },
  });
  return strings;
}

export function readFormats(archive: Archive, path: string): Format[] {
  const codes = new Map<string, string>();
  const formats: Format[] = [];
  archive.parse(path, {
    open(name, { numFmtId = '0', formatCode = '' }, parent) {
      if (name === 'numFmt' && parent === 'numFmts') codes.set(numFmtId, formatCode);
      if (name !== 'xf' || parent !== 'cellXfs') return;
      // Quoted or escaped text, and a colour or a language in brackets, are no part of a date.
      const code = codes.get(numFmtId)?.replace(/"[^"]*"|[\\_*].|\[[^[\]]*\]/g, '');
      const isDate = code === undefined ? DATE_FORMATS.test(numFmtId) : /[dmyhs]/i.test(code);
      formats.push(isDate ? 'date' : code === '@' || Number(numFmtId) === TEXT_FORMAT ? 'text' : undefined);
    },
  });
  return formats;
}

/** A workbook's times have no zone. With slashes, a code that was turned into a date is noticed as it is in CSV. */
function formatTime(milliseconds: number): string {
  const time = new Date(Math.round(milliseconds / 1000) * 1000).toJSON() as string | null;
  return time?.slice(0, 19).replaceAll('-', '/').replace('T00:00:00', '').replace('T', ' ') ?? '#NUM!';
}

/** A cell's stored value as text. An error such as #REF! is its name, because an empty expiry would mean "never". */
export function formatValue(value: string, type: string, format: Format, { strings, epoch }: SharedValues): string {
  if (value === '') return '';
  if (type === 's') return strings[Number(value)] ?? '#REF!';
  if (type === 'b') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
  if (type === 'd') return formatTime(Date.parse(value.replace(/(T[\d:.]+)$/, '$1Z')));
  if (type !== 'n') return detach(unescapeText(value));
  if (format === 'date') return formatTime((Number(value) - epoch) * 86_400_000);
  // A whole number stays text, because a long id would be rounded.
  return /^\d+$/.test(value) ? detach(value) : String(Number(value));
}
