import type { Cell, Rows } from './sheet.js';

/** Up to here, column Z, an empty column keeps its place. */
export const NEAR_COLUMNS = 26;

/** Each row with its cells by position. Empty columns further out are left out, so a stray value widens no row much. */
export function createGrid(rows: Rows): () => Generator<[row: number, cells: (Cell | undefined)[]]> {
  const far = new Set<number>();
  for (const cells of rows.values()) for (const { column } of cells) if (column >= NEAR_COLUMNS) far.add(column);
  const places = new Map([...far].sort((a, b) => a - b).map((column, index) => [column, NEAR_COLUMNS + index]));
  return function* () {
    for (const [number, cells] of rows) {
      const row: Cell[] = [];
      for (const cell of cells) row[places.get(cell.column) ?? cell.column] = cell;
      yield [number, Array.from(row)];
    }
  };
}
