/** An error in one row. The row is reported and skipped, and the import continues. */
export class RowError extends Error {}
