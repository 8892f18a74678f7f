import { splitShortUrl } from '../../sdk/short-url.js';
import { quote } from '../../sdk/text.js';
import { RowError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { ColumnMap } from './column-map.js';
import { checkChoices } from './columns.js';
import { formatCsvRow } from './csv.js';
import type { Product } from './products.js';
import type { RawRow, RowReader } from './row-reader.js';
import type { Line, Source } from './source.js';

/** A rule of a web server that a link can stand for, or why none can, with the path or the pattern that it `covers`. */
export type Redirect =
  | { readonly from: string; readonly to: string; readonly status?: string; readonly forwardsQuery?: boolean }
  | { readonly problem: string; readonly from?: string; readonly covers?: RegExp };

export interface RedirectFormat extends Product {
  /** What a link does otherwise than the rule did. */
  readonly note: string;
  /** @param head The first lines that are neither empty nor comments. */
  matches(head: readonly string[]): boolean;
  /** Each rule, with the line on which it ends. */
  parse(lines: AsyncIterable<Line>): AsyncIterable<[Line, Redirect]>;
}

const NAMES = ['code', 'url', 'redirect_status', 'forward_query'];

/** The path of a regular expression that matches only one, such as `^/sale/?$`. */
export const toLiteralPath = (pattern: string): string | undefined =>
  /^\^(?:\/\?)?((?:[\p{L}\p{N}_/-]|\\[./-])+?)(?:\\?\/\?)?\$$/u.exec(pattern)?.[1]?.replaceAll('\\', '');

/** Reads a web server's redirects as a table. Its result file is CSV. */
export function openRedirects(source: Source, format: RedirectFormat, options: ImportOptions): RowReader {
  checkChoices(NAMES, options);
  const columns = new ColumnMap(NAMES, options, format);

  function toRow({ number, text }: Line, rule: Redirect): RawRow {
    // A failed rule has no URL in the result, so that importing that file cannot make an open link of it.
    const cells =
      'problem' in rule
        ? [text.trim(), '', '', '']
        : [rule.from, rule.to, rule.status ?? '', rule.forwardsQuery ? 'true' : ''];
    return {
      line: number,
      cells,
      content: 'problem' in rule ? new RowError(rule.problem) : columns.read(cells).content,
      withResult: (added) => formatCsvRow([...cells, ...Object.values(added).map((cell) => cell ?? '')]),
    };
  }

  return {
    names: NAMES,
    notes: [{ message: format.note }],
    unit: 'line',
    product: format,
    isConverted: true,
    formatHeading: (added) => formatCsvRow([...NAMES, ...Object.keys(added)]),
    async *rows() {
      // The first rule that fits wins, so a later one may have been only for the visitors whom that one let pass.
      const failed: { number: number; host?: string; code: string; covers?: RegExp }[] = [];
      for await (const [line, parsed] of format.parse(source.lines())) {
        const rule = checkStatus(parsed);
        const { host, code } = splitShortUrl(rule.from ?? '');
        if ('problem' in rule) {
          if (rule.from) failed.push({ number: line.number, host, code, covers: rule.covers });
          yield toRow(line, rule);
          continue;
        }
        const first = failed.find(
          (each) => (each.host ?? host) === host && (each.covers?.test(code) ?? each.code === code),
        );
        const problem = first
          ? `line ${first.number} comes first for ${quote(rule.from)}, and cannot be imported. Remove one.`
          : findProblem(rule);
        yield toRow(line, problem ? { problem } : rule);
      }
    },
  };
}

const checkStatus = (rule: Redirect): Redirect =>
  'problem' in rule || (rule.status ?? '3').startsWith('3')
    ? rule
    : { from: rule.from, problem: `the rule answers ${rule.status}, and is no redirect.` };

function findProblem({ from, to }: Exclude<Redirect, { problem: string }>): string | undefined {
  if (from.includes('?')) return 'the rule depends on the query, and a code does not.';
  if (/^(https?:\/\/[^/]*)?\/?$/i.test(from)) return 'the rule is for the home page, which has no code.';
  return /^(https?:\/)?\//i.test(to) ? undefined : `${quote(to)} is no whole URL. Write it with https://.`;
}
