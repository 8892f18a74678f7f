// Escaping for CSV cells, so that a spreadsheet runs no text as a formula, and an import reads it back unchanged.
import { tryParseJson } from '../sdk/text.js';

/** A formula that is already escaped with apostrophes. The full-width signs start a formula in Apple's Numbers. */
const GUARDED = /^'+[=+\-@\t\r＝＋－＠]/;

/** `escape_formulas` puts an apostrophe before a formula. Text that already starts that way needs another. */
export const keepApostrophe = (text: string): string => (GUARDED.test(text) ? `'${text}` : text);

export const unguard = (cell: string): string => (GUARDED.test(cell.trimStart()) ? cell.replace("'", '') : cell);

/** Comma-separated, or a JSON array where a tag holds a separator. */
export const joinTags = (tags: readonly string[]): string =>
  tags.some((tag) => /[,;|[\r\n]/.test(tag)) ? JSON.stringify(tags) : tags.join(', ');

export function splitTags(cell: string): string[] {
  const tags = jsonTags(cell) ?? cell.split(cell.includes('|') ? '|' : /[,;\r\n]/);
  return tags.map((tag) => tag.trim()).filter(Boolean);
}

function jsonTags(cell: string): string[] | undefined {
  const values = cell.startsWith('[') && tryParseJson(cell);
  return Array.isArray(values) && values.every((value) => typeof value !== 'object') ? values.map(String) : undefined;
}
