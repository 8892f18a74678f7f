import { RowError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { ColumnMap } from './column-map.js';
import { checkChoices } from './columns.js';
import { formatCsvRow } from './csv.js';
import type { RawRow, RowReader } from './row-reader.js';
import type { Line, Source } from './source.js';

/** A rule of a web server that a link can stand for, or why none can. */
export type Redirect =
  | { readonly from: string; readonly to: string; readonly status?: string; readonly forwardsQuery?: boolean }
  | { readonly problem: string };

export interface RedirectFormat {
  readonly name: string;
  readonly ignoresCase?: true;
  /** What a link does otherwise than the rule did. */
  readonly note: string;
  /** @param head The first lines that are neither empty nor comments. */
  matches(head: readonly string[]): boolean;
  /** Each rule, with the line on which it ends. */
  parse(lines: AsyncIterable<Line>): AsyncIterable<[Line, Redirect]>;
}

const NAMES = ['code', 'url', 'redirect_status', 'forward_query'];

/** Reads a web server's redirects as a table. Its result file is CSV. */
export function openRedirects(source: Source, format: RedirectFormat, options: ImportOptions): RowReader {
  checkChoices(NAMES, options);
  const columns = new ColumnMap(NAMES, options);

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
      for await (const [line, rule] of format.parse(source.lines())) yield toRow(line, checkRule(rule));
    },
  };
}

function checkRule(rule: Redirect): Redirect {
  if ('problem' in rule) return rule;
  if (rule.from.includes('?')) return { problem: 'the rule depends on the query, and a code does not.' };
  if (/^(https?:\/\/[^/]*)?\/?$/i.test(rule.from))
    return { problem: 'the rule is for the home page, which has no code.' };
  if (/^https?:\/\//i.test(rule.to)) return rule;
  return { problem: 'the rule leads to a path on its own site. Write the whole URL, with https://.' };
}
