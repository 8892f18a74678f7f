import { ImportError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { looksLikeUrl } from '../values/destination.js';
import { matchColumns, missingUrlColumn } from './columns.js';
import { splitCells } from './csv.js';
import type { Line } from './source.js';

export interface Layout {
  readonly names: readonly string[];
  readonly delimiter: string;
  /** The header, if there is one. */
  readonly headerLine?: number;
  readonly firstLine: number;
  /** The file has no header, so each line must be a URL and nothing else. */
  readonly bare?: true;
}

const DELIMITERS = [',', ';', '\t', '|'];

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

/** Works out a table's shape from its first lines. Titles and remarks may stand above the header. */
export function detectLayout(head: readonly Line[], options: ImportOptions): Layout {
  const data = head.filter(holdsUrl);
  const found = options.header ? undefined : findHeader(head, options);
  if (found) return found;

  const [first] = data;
  if (!first) {
    throw new ImportError('Found neither a column of URLs nor a list of them.', {
      hint: 'Name the column with --column url=NAME, or, if the file is not UTF-8, its encoding with --encoding.',
    });
  }
  const delimiter = best(DELIMITERS, (each) => scoreDelimiter(data, each)) ?? ',';
  if (options.header) return { names: options.header, delimiter, firstLine: findFirstDataLine(head, first) };

  const above = head.findLast((line) => line.number < first.number);
  const names = above ? filled(above, delimiter) : [];
  const rows = data.map((line) => split(line, delimiter));
  const wide = data.find((line) => filled(line, delimiter).length > 1);
  if (names.length > 1 && rows.some(({ length }) => length > 1)) throw missingUrlColumn(names);
  // A list may have a comma in some of its URLs. An empty cell at a line's end shows that the commas part cells.
  if (wide && (rows.every(({ length }) => length > 1) || rows.some((cells) => cells.at(-1) === ''))) {
    throw new ImportError(`Line ${wide.number} seems to hold several columns, but the file has no header.`, {
      hint: 'Name the columns, as in --header url,title, or give --header url if each whole line is a URL.',
      question: {
        text: 'Add a first line that names the columns, or say what the lines are.',
        choices: [{ label: 'Each whole line is one URL', answer: { header: ['url'] } }],
      },
    });
  }
  return { names: ['url'], delimiter, firstLine: findFirstDataLine(head, first), bare: true };
}

/** Skips title lines, but keeps a line that may be a mistyped link, so that it is reported. */
const findFirstDataLine = (head: readonly Line[], first: Line): number =>
  head.find((line) => line === first || /:\/|\/\/|www\./i.test(line.text))?.number ?? first.number;

/** Picks the line with the most known column names, the URL's among them, and so not a title such as "Links". */
function findHeader(head: readonly Line[], options: ImportOptions): Layout | undefined {
  const candidates: (Layout & { score: number })[] = [];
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
      const score = matched.length * 1000 + names.length;
      return [{ names, delimiter, headerLine: line.number, firstLine: line.number + 1, score }];
    });
    candidates.unshift(...readings);
  }
  return best(candidates, (candidate) => candidate.score);
}
