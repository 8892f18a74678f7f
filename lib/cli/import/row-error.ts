/** What is wrong with one row. The row is reported and left out, and the import goes on. */
export class RowError extends Error {}
