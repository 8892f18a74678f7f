import { parseAddress, type Address } from './addresses.js';
import { TooLargeError, type Archive, type Attributes, type XmlVisitor } from './archive.js';
import { findFormulaTarget, isHyperlinkFormula, type Formula } from './formulas.js';
import { formatValue, isCellText, type SharedValues } from './values.js';

export interface Cell {
  readonly column: number;
  readonly text: string;
  /** It is formatted as text, so a spreadsheet has changed nothing in it. */
  readonly isText: boolean;
  /** Where its hyperlink leads, or null if that depends on a formula that is not worked out here. */
  link?: string | null;
}

/** The cells that hold something, by their row's number. */
export type Rows = Map<number, Cell[]>;

/** Many cells can share one long string, which the file holds only once. */
const LONGEST_ROW = 1_000_000;

/** Bounds the memory of a workbook's cells, and the time that its ranges take. */
export class CellBudget {
  private left = 5_000_000;

  spend(cells: number): void {
    if ((this.left -= cells) < 0) throw new TooLargeError('The workbook has over five million cells.');
  }
}

/** Collects a sheet's cells. A range is applied only to the rows that hold something, however far it reaches. */
export class SheetReader implements XmlVisitor {
  private readonly rows: Rows = new Map();
  private readonly sharedFormulas = new Map<string | undefined, Formula>();
  private readonly linkFormulas: [Cell, Formula, Address][] = [];
  private readonly targets: ReturnType<Archive['readRelationships']>;
  private at: Address = { row: 0, column: -1 };
  private current: { attributes: Attributes; value: string; formula?: Formula } = { attributes: {}, value: '' };

  constructor(
    private readonly archive: Archive,
    private readonly path: string,
    private readonly shared: SharedValues,
    private readonly budget: CellBudget,
  ) {
    this.targets = archive.readRelationships(path);
  }

  read(): Rows {
    this.archive.parse(this.path, this);
    const getText = ({ row, column }: Address) => this.getRow(row).find((cell) => cell.column === column)?.text ?? '';
    for (const [cell, formula, at] of this.linkFormulas) cell.link = findFormulaTarget(formula, at, getText);
    for (const [row, cells] of this.rows) {
      const length = cells.reduce((sum, { text, link }) => sum + text.length + (link?.length ?? 0), 0);
      if (length > LONGEST_ROW) throw new TooLargeError(`Row ${row} is over a million characters long.`);
    }
    return new Map([...this.rows].sort(([a], [b]) => a - b));
  }

  open(name: string, attributes: Attributes, parent?: string): void {
    const { r, ref, si } = attributes;
    // A row or a cell without an address follows the one before.
    if (name === 'row' && parent === 'sheetData') this.at = { row: Number(r ?? this.at.row + 1), column: -1 };
    if (name === 'c') {
      this.at = r ? parseAddress(r) : { row: this.at.row, column: this.at.column + 1 };
      this.current = { attributes, value: '' };
    }
    if (name === 'f' && parent === 'c') {
      this.current.formula = (ref ? undefined : this.sharedFormulas.get(si)) ?? { text: '', origin: this.at };
      if (ref && si) this.sharedFormulas.set(si, this.current.formula);
    }
    if (name === 'mergeCell' && ref) this.fillMerged(ref);
    if (name === 'hyperlink' && ref) this.addHyperlink(ref, attributes);
  }

  text(text: string, element?: string, parent?: string): void {
    if (element === 'v' || isCellText(element, parent)) this.current.value += text;
    else if (element === 'f' && parent === 'c' && this.current.formula) this.current.formula.text += text;
  }

  close(name: string): void {
    if (name !== 'c') return;
    const { attributes, value, formula } = this.current;
    const { t: type = 'n', s: style = 0 } = attributes;
    const format = this.shared.formats[Number(style)];
    // A program may write a formula without its result, which is not the same as an empty cell.
    const text = formula && !value && type !== 'str' ? '#N/A' : formatValue(value, type, format, this.shared);
    if (!text) return;
    const cell = { column: this.at.column, text, isText: format === 'text' };
    this.add(this.at.row, cell);
    if (formula && isHyperlinkFormula(formula)) this.linkFormulas.push([cell, formula, this.at]);
  }

  private getRow(row: number): Cell[] {
    return this.rows.get(row) ?? [];
  }

  private add(row: number, cell: Cell): void {
    this.budget.spend(1);
    const cells = this.getRow(row);
    cells.push(cell);
    this.rows.set(row, cells);
  }

  private parseRange(ref: string) {
    const [first, last = first] = ref.split(':').map(parseAddress) as [Address, Address?];
    const height = Math.max(last.row - first.row + 1, 0);
    const rows =
      height > this.rows.size ? [...this.rows.keys()] : Array.from({ length: height }, (_, at) => first.row + at);
    this.budget.spend(rows.length);
    return { first, last, rows: rows.filter((row) => row >= first.row && row <= last.row && this.rows.has(row)) };
  }

  /** An expiry that is merged over several rows is the expiry of each, though only the first stores it. */
  private fillMerged(ref: string): void {
    const { first, rows } = this.parseRange(ref);
    const cell = this.getRow(first.row).find(({ column }) => column === first.column);
    for (const row of rows) if (cell && row > first.row) this.add(row, cell);
  }

  private addHyperlink(ref: string, attributes: Attributes): void {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
    // One without a target leads to a place in the workbook. With a target, `location` is the URL's fragment.
    const target = id && this.targets.get(id)?.target;
    if (!target) return;
    const link = attributes.location ? `${target}#${attributes.location}` : target;
    const { first, last, rows } = this.parseRange(ref);
    for (const cell of rows.flatMap((row) => this.getRow(row))) {
      if (cell.column >= first.column && cell.column <= last.column) cell.link = link;
    }
  }
}
