import { RowError } from '../errors.js';
import type { DecimalMark } from '../options.js';
import { ask } from '../questions.js';

/** Normalises the letter case, spacing, Unicode form and final full stop of a keyword, number or date. */
export const normaliseCell = (text: string): string =>
  text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim().replace(/\.$/, '');

/** The ways that exports and people write "no value". */
export const isBlank = (text: string): boolean => /^(|-|–|—|n\/a|null|none|\\n)$/.test(normaliseCell(text));

/** Whether a parsed value is a JSON object. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Error);

/** A JSON value as a cell. */
export const toText = (value: unknown): string =>
  typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);

/** A count has no fraction, so `1,234` and `1.234` are the same number. Only `1.000` is ambiguous. */
export const isAmbiguousCount = (cell: string): boolean => /^[1-9]\d{0,2}\.000$/.test(normaliseCell(cell));

export const DECIMAL_MARK_ADVICE = ask('How much is 1.000?', [
  ['A thousand', { decimalMark: ',' }],
  ['One', { decimalMark: '.' }],
]);

export function parseCount(cell: string, decimalMark?: DecimalMark): number {
  const text = normaliseCell(cell);
  if (isAmbiguousCount(cell) && !decimalMark) {
    throw new RowError('could have a decimal point or a thousands point.', DECIMAL_MARK_ADVICE);
  }
  const [, grouped, mark] = /^([1-9]\d{0,2}(?:([,. '’])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,]0+)?$/.exec(text) ?? [];
  const digits = grouped && mark !== decimalMark ? grouped.replace(/\D/g, '') : text.replace(',', '.');
  const count = /^\d+(\.\d+)?(e[+-]?\d+)?$/.test(digits) ? Number(digits) : NaN;
  if (Number.isInteger(count) && count <= 1e15) return count;
  throw new RowError('is not a whole number.');
}

/** A spreadsheet saves true and false in its own language. */
export function parseBoolean(cell: string): boolean {
  const text = normaliseCell(cell);
  if (/^(true|t|yes|y|on|x|1([.,]0+)?|wahr|vrai|verdadero)$/.test(text)) return true;
  if (/^(false|f|no|n|off|0([.,]0+)?|falsch|faux|falso)$/.test(text)) return false;
  throw new RowError('is neither true nor false.');
}
