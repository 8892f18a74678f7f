/** Columns count from 0, and rows from 1, as a spreadsheet shows them. */
export interface Address {
  readonly column: number;
  readonly row: number;
}

export const MAX_ROWS = 1_048_576;

export const toColumnName = (index: number): string =>
  (index < 26 ? '' : toColumnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** Reads `B2` or `$B$2`. */
export function parseAddress(text: string): Address {
  const [, letters, row] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/.exec(text) ?? [];
  if (!letters) throw new Error('A cell has no valid address.');
  const column = Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { column: column - 1, row: Number(row) };
}
