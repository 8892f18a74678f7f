import { ImportError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { ask } from '../questions.js';
import { looksLikeUrl } from '../values/destination.js';
import { matchColumns, missingUrlColumn } from './columns.js';
import { splitCells } from './csv.js';
import { isBlankLine } from './row-reader.js';
import type { Line } from './source.js';

export interface Layout {
  /** Without the empty columns that a separator at the end of each line makes. */
  readonly names: readonly string[];
  readonly delimiter: string;
  /** The lines above the table. */
  readonly titles: readonly Line[];
  readonly firstLine: number;
  /** Each whole line is one cell. */
  readonly isList: boolean;
  /** The file has no header, so each line must be a URL and nothing else. */
  readonly bare?: boolean;
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEAD_LINES = 50;

/** The first lines that are not empty. */
export async function readHead(lines: AsyncIterable<Line> | Iterable<Line>, skip?: (text: string) => boolean) {
  const head: Line[] = [];
  for await (const line of lines) {
    if (!isBlankLine(line.text) && !skip?.(line.text) && head.push(line) === HEAD_LINES) break;
  }
  return head;
}

const split = (line: Line, delimiter: string): string[] =>
  (splitCells(line.text, delimiter) ?? []).map((cell) => cell.trim());

const filled = (line: Line, delimiter: string): string[] => split(line, delimiter).filter(Boolean);

const holdsUrl = (line: Line): boolean => DELIMITERS.some((delimiter) => split(line, delimiter).some(looksLikeUrl));

function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => score(b) - score(a))[0];
}

/** The more lines it parts the better, and then the more cells the shortest has. */
function scoreDelimiter(lines: readonly Line[], delimiter: string): number {
  const widths = lines.map((line) => split(line, delimiter).length);
  return widths.filter((width) => width > 1).length * 1000 + Math.min(...widths);
}

/** A list may have a comma in some of its URLs. An empty cell at a line's end shows that the commas part cells. */
const hasEmptyCell = (data: readonly Line[], delimiter: string): boolean =>
  data.some((line) => split(line, delimiter).at(-1) === '');

/** Works out a table's shape from its first lines. Titles and remarks may stand above the header. */
export function detectLayout(head: readonly Line[], options: ImportOptions): Layout {
  if (head.length === 0) throw new ImportError('The file is empty.');
  const data = head.filter(holdsUrl);
  const header = options.header ? undefined : findHeader(head, options);
  // A line that may be a mistyped link is no title, so that it is reported.
  const start = header?.line ?? (data[0] && head.find((line) => line === data[0] || /:\/|\/\/|www\./i.test(line.text)));
  if (!start) {
    throw new ImportError('Found neither a column of URLs nor a list of them.', {
      hint: 'Name the column with --column url=NAME, or, if the file is not UTF-8, its encoding with --encoding.',
    });
  }
  const named = header?.names ?? options.header;
  const delimiter = header?.delimiter ?? best(DELIMITERS, (each) => scoreDelimiter(data, each)) ?? ',';
  if (!named) checkIsList(head, data, delimiter);
  const names = named ?? ['url'];
  return {
    names: names.slice(0, names.findLastIndex(Boolean) + 1),
    delimiter,
    titles: head.slice(0, head.indexOf(start)),
    firstLine: start.number + (header ? 1 : 0),
    isList: names.length === 1 && !(header && hasEmptyCell(data, delimiter)),
    bare: !named,
  };
}

/** Throws if a file without a known header has several columns. */
function checkIsList(head: readonly Line[], data: readonly Line[], delimiter: string): void {
  const above = head[head.findIndex(holdsUrl) - 1];
  const names = above ? filled(above, delimiter) : [];
  const isParted = (line: Line) => split(line, delimiter).length > 1;
  if (names.length > 1 && data.some(isParted)) throw missingUrlColumn(names);
  const wide = data.find((line) => filled(line, delimiter).length > 1);
  if (!wide || !(data.every(isParted) || hasEmptyCell(data, delimiter))) return;
  const text = 'Add a first line that names the columns, or say what the lines are.';
  const hint = 'Name the columns, as in --header url,title, or give --header url if each whole line is a URL.';
  const advice = ask(text, [['Each whole line is one URL', { header: ['url'] }]], hint);
  throw new ImportError(`Line ${wide.number} seems to hold several columns, but the file has no header.`, advice);
}

/** Picks the line with the most known column names, the URL's among them, and so not a title such as "Links". */
function findHeader(head: readonly Line[], options: ImportOptions) {
  const candidates: { line: Line; names: string[]; delimiter: string; score: number }[] = [];
  let pastData = false;
  for (const line of head) {
    if (holdsUrl(line)) {
      if (candidates.length > 0) break;
      pastData = true;
      continue;
    }
    const readings = DELIMITERS.flatMap((delimiter) => {
      const names = split(line, delimiter);
      const matched = matchColumns(names, options).filter(Boolean);
      if (!matched.includes('url') || (pastData && matched.length < 2)) return [];
      return { line, names, delimiter, score: matched.length * 1000 + names.length };
    });
    candidates.unshift(...readings);
  }
  return best(candidates, (candidate) => candidate.score);
}
