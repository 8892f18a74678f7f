import { RowError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import type { Remark } from '../remarks.js';
import { ColumnMap } from './column-map.js';
import { checkChoices } from './columns.js';
import { formatCsvRow } from './csv.js';
import type { Added, RawRow, RowReader } from './row-reader.js';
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
  /** The parser gets every line in order, and then none, and gives the rules that end there. */
  createParser(): (line?: Line) => Redirect[];
}

const NAMES = ['code', 'url', 'redirect_status', 'forward_query'];

/** Reads a web server's redirects as a table. Its result file is CSV. */
export class RedirectReader implements RowReader {
  readonly names = NAMES;
  readonly unit = 'line';
  readonly isConverted = true;
  readonly notes: Remark[];
  private readonly columns: ColumnMap;

  constructor(
    private readonly source: Source,
    readonly product: RedirectFormat,
    options: ImportOptions,
  ) {
    checkChoices(NAMES, options);
    this.columns = new ColumnMap(NAMES, options);
    this.notes = [{ message: product.note }];
  }

  formatHeading = (added: Added): string => formatCsvRow([...NAMES, ...Object.keys(added)]);

  async *rows(): AsyncGenerator<RawRow> {
    const parse = this.product.createParser();
    let last: Line = { number: 1, text: '', end: '' };
    for await (last of this.source.lines()) for (const rule of parse(last)) yield this.toRow(last, checkRule(rule));
    for (const rule of parse()) yield this.toRow(last, rule);
  }

  private toRow({ number, text }: Line, rule: Redirect): RawRow {
    // A failed rule has no URL in the result, so that importing that file cannot make an open link of it.
    const cells =
      'problem' in rule
        ? [text.trim(), '', '', '']
        : [rule.from, rule.to, rule.status ?? '', rule.forwardsQuery ? 'true' : ''];
    return {
      line: number,
      content: 'problem' in rule ? new RowError(rule.problem) : this.columns.read(cells).content,
      withResult: (added) => formatCsvRow([...cells, ...Object.values(added).map((cell) => cell ?? '')]),
    };
  }
}

function checkRule(rule: Redirect): Redirect {
  if ('problem' in rule) return rule;
  if (rule.from.includes('?')) return { problem: 'the rule depends on the query, and a code does not.' };
  if (/^(https?:\/\/[^/]*)?\/?$/i.test(rule.from))
    return { problem: 'the rule is for the home page, which has no code.' };
  if (/^https?:\/\//i.test(rule.to)) return rule;
  return { problem: 'the rule leads to a path on its own site. Write the whole URL, with https://.' };
}
