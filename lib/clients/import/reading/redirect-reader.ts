import { splitShortUrl } from '../../sdk/short-url.js';
import { quote } from '../../sdk/text.js';
import { RowError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { ColumnMap } from './column-map.js';
import { checkChoices } from './columns.js';
import { formatCsvRow } from './csv.js';
import type { Product } from './products.js';
import { addCells, type RowReader } from './row-reader.js';
import type { Line, Source } from './source.js';

type PlainRule = Readonly<{ from: string; to: string; status?: string; forwardsQuery?: boolean }>;
type FailedRule = Readonly<{ line: number; host?: string; code: string; covers?: RegExp }>;

/** A rule of a web server that a link can stand for, or why none can, with the path or the pattern that it `covers`. */
export type Redirect = PlainRule | Readonly<{ problem: string; from?: string; covers?: RegExp }>;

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

  return {
    names: NAMES,
    notes: [{ message: format.note }],
    unit: 'line',
    product: format,
    isConverted: true,
    formatHeading: (added) => formatCsvRow([...NAMES, ...Object.keys(added)]),
    async *rows() {
      const failed: FailedRule[] = [];
      for await (const [line, rule] of format.parse(source.lines())) {
        const problem = 'problem' in rule ? rule.problem : findProblem(rule, failed);
        if ('problem' in rule && rule.from) failed.push({ ...splitShortUrl(rule.from), ...rule, line: line.number });
        // A failed rule has no URL in the result, so that importing that file cannot make an open link of it.
        const cells =
          problem || 'problem' in rule
            ? [line.text.trim(), '', '', '']
            : [rule.from, rule.to, rule.status ?? '', rule.forwardsQuery ? 'true' : ''];
        const content = problem ? new RowError(problem) : columns.read(cells).content;
        yield { line: line.number, cells, content, withResult: (added) => formatCsvRow(addCells(NAMES, cells, added)) };
      }
    },
  };
}

function findProblem({ from, to }: PlainRule, failed: readonly FailedRule[]): string | undefined {
  // The first rule that fits wins, so a later one may have been only for the visitors whom that one let pass.
  const { host, code } = splitShortUrl(from);
  const first = failed.find((each) => (each.host ?? host) === host && (each.covers?.test(code) ?? each.code === code));
  if (first) return `line ${first.line} comes first for ${quote(from)}, and cannot be imported. Remove one.`;
  if (from.includes('?')) return 'the rule depends on the query, and a code does not.';
  if (code === '') return 'the rule is for the home page, which has no code.';
  return /^(https?:\/)?\//i.test(to) ? undefined : `${quote(to)} is no whole URL. Write it with https://.`;
}
