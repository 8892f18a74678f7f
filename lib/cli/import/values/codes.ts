import { ROUTED_WORDS } from '../../../../lambdas/contract/routes.js';
import { quote } from '../../../terminal/text.js';
import { extractPath, isCode } from '../../codes.js';
import type { Cells } from '../reading/row-reader.js';
import { RowError } from '../row-error.js';

const splitShortUrls = (cell = ''): string[] => cell.split(/[\s,;|]+/).filter((part) => !/^(-|n\/a)?$/i.test(part));

/** A row's codes, the generated one before the custom ones. They are not checked yet, so that each can fail alone. */
export function extractCodes(cells: Cells): string[] {
  const short = splitShortUrls(cells.short_url).map(extractPath);
  const custom = splitShortUrls(cells.custom_url).map(extractPath);
  if (!cells.code) return [...new Set([...short, ...custom])];

  const code = extractPath(cells.code);
  // A shortener may live in a folder of its site.
  const others = short.filter((path) => path !== code && !path.endsWith(`/${code}`));
  if (others[0] !== undefined && others.length === short.length) {
    throw new RowError(
      `the code is ${quote(code)}, but the short URL ends in ${quote(others[0])}. A spreadsheet may have read the ` +
        'code as a number. Fix it, or name the wrong column with --ignore.',
    );
  }
  return [...new Set([code, ...others, ...custom])];
}

export function checkCode(code: string): void {
  if (!isCode(code)) throw new RowError(`${quote(code)} cannot be a code: use 1 to 64 of A-Z, a-z, 0-9, "_" and "-".`);
  if (ROUTED_WORDS.includes(code.toLowerCase())) throw new RowError(`the code ${code} is a path of the service.`);
}
