import { listLowerCases } from '../../../../lambdas/contract/codes.js';
import { quote } from '../../sdk/text.js';
import { splitShortUrl, toCode } from '../../sdk/short-url.js';
import { isOwnExport } from '../reading/own-export.js';
import type { Cells } from '../reading/row-reader.js';
import { RowError } from '../errors.js';

/** What a spreadsheet makes of a code that it takes for a number or a date: 1.23E+05, 12.0 or 3/4/2024. */
const CONVERTED = /^(-?\d+\.\d+(e[+-]?\d+)?|\d{1,4}([./])\d{1,2}\3\d{1,4})$/i;

type ShortUrl = ReturnType<typeof splitShortUrl>;

const BEFORE_HOST = /[\s,;]+(?=$|[^\s,;/]*[.:][^\s,;]*\/)/;

/**
 * After a whole short URL, only a bar or another one starts a new code, so a code with a space fails as it is.
 *
 * @param separator Between codes that have no host.
 */
const listShortUrls = (cell = '', separator: RegExp): ShortUrl[] =>
  cell
    .split('|')
    .flatMap((part) => part.split(splitShortUrl(part).host === undefined ? separator : BEFORE_HOST))
    .filter((part) => !/^(-|n\/a)?$/i.test(part.trim()))
    .map(splitShortUrl);

/** Other files may have a whole short URL for a code. In Shortlink's own, `v1.2/notes` is all code. */
function readCode(cell: string, cells: Cells, short: readonly ShortUrl[]): ShortUrl {
  const code = toCode(cell);
  const isExact =
    'has_password' in cells || (isOwnExport(Object.keys(cells)) && short.some((url) => url.code === code));
  return isExact && !cell.includes(':') ? { code } : splitShortUrl(cell);
}

/** A row's codes, the generated one before the custom ones. The service checks them, so each can fail alone. */
export function extractCodes(cells: Cells, ignoresCase: (host?: string) => boolean): ShortUrl[] {
  const [short, custom] = [listShortUrls(cells.short_url, /[,;]/), listShortUrls(cells.custom_url, /[\s,;]+/)];
  if (!cells.code) return [...short, ...custom];

  if (/^\/.*\?/.test(cells.code)) throw new RowError(`${quote(cells.code)} has a query, and a code has none.`);
  const { code, host } = readCode(cells.code, cells, short);
  // A shortener may live in a folder of its site.
  const same = short.filter(
    (url) =>
      url.code === code ||
      url.code.endsWith(`/${code}`) ||
      (ignoresCase(url.host) && listLowerCases(code).includes(url.code)),
  );
  if (short[0] && same.length === 0) {
    const cause = /^[\d.,/e+-]+$/i.test(code) ? ' A spreadsheet may have read the code as a number or a date.' : '';
    throw new RowError(`the code is ${quote(code)}, but the short URL ends in ${quote(short[0].code)}.${cause}`, {
      hint: 'Fix it, or name the wrong column with --ignore.',
    });
  }
  if (short.length === 0 && CONVERTED.test(code) && !splitShortUrl(cells.code).host?.includes('.')) {
    throw new RowError(
      `a spreadsheet may have turned the code into ${quote(code)}, as a number or a date. If that is the code, ` +
        'give its short URL.',
    );
  }
  const own = same.length > 0 ? same.map((url) => ({ code, host: url.host ?? host })) : [{ code, host }];
  return [...own, ...short.filter((url) => !same.includes(url)), ...custom];
}
