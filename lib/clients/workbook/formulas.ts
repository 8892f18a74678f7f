import { parseAddress, type Address } from './addresses.js';

/** A formula that was filled down is stored once, as it is in the cell `origin`. */
export interface Formula {
  text: string;
  readonly origin: Address;
}

const STRING = /"(?:[^"]|"")*"/g;
const PART = new RegExp(String.raw`${STRING.source}|\$?[A-Z]{1,3}\$?\d{1,7}`, 'g');
/** A call whose address is text and cells of the same sheet, joined with &. */
const PLAIN_CALL = new RegExp(
  String.raw`^\s*HYPERLINK\(\s*((?:${PART.source})(?:\s*&\s*(?:${PART.source}))*)\s*[,)]`,
  'i',
);

export const isHyperlinkFormula = ({ text }: Formula): boolean => /\bHYPERLINK\(/i.test(text);

/** Where a HYPERLINK formula in the cell `at` leads, or null if only a spreadsheet could work that out. */
export function findFormulaTarget(
  { text, origin }: Formula,
  at: Address,
  getText: (address: Address) => string,
): string | null {
  const parts = PLAIN_CALL.exec(text)?.[1]?.match(PART);
  // Without a label, the cell shows its address.
  if (!parts) return mayHaveLabel(text) ? null : getText(at);
  const values = parts.map((part) => {
    if (part.startsWith('"')) return part.slice(1, -1).replaceAll('""', '"');
    const { column, row } = parseAddress(part);
    return getText({
      column: part.startsWith('$') ? column : column + at.column - origin.column,
      row: /\$\d/.test(part) ? row : row + at.row - origin.row,
    });
  });
  return values.join('');
}

function mayHaveLabel(formula: string): boolean {
  let depth = 0;
  for (const sign of formula.replace(STRING, '')) {
    if (sign === ',' && depth === 1) return true;
    depth += Number(sign === '(') - Number(sign === ')');
  }
  return !/^\s*HYPERLINK\(/i.test(formula);
}
