import { formatCount } from '../sdk/text.js';
import type { Advice } from './remarks.js';

class AdvisedError extends Error {
  constructor(
    message: string,
    readonly advice: Advice = {},
  ) {
    super(message);
  }
}

/** The file or an option must be fixed first. Nothing was changed. */
export class ImportError extends AdvisedError {}

export class TooManyRowsError extends ImportError {
  constructor(readonly maxRows: number) {
    super(`The file has more than ${formatCount(maxRows)} rows.`);
  }
}

/** An error in one row. The row is reported and skipped, and the import continues. */
export class RowError extends AdvisedError {}
