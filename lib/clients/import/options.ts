import type { Field } from './fields.js';

export const dateOrders = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof dateOrders)[number];

export type DecimalMark = '.' | ',';

/** Most are the command's flags of the same name. */
export interface ImportOptions {
  /** For a file without a byte-order mark. By default UTF-8. */
  readonly encoding?: string;
  /** Names for the columns of a table that has none. */
  readonly header?: readonly string[];
  /** Fields, each with the name of the column that holds it. */
  readonly column?: readonly (readonly [Field, string])[];
  readonly ignore?: readonly string[];
  /** The column that gives each row a link of its own, and becomes its `external_id`. */
  readonly uniqueBy?: string;
  readonly dateOrder?: DateOrder;
  /** The time zone of times that have no offset. By default UTC. */
  readonly tz?: string;
  readonly decimalMark?: DecimalMark;
  /** The site that a destination such as /brand is on. */
  readonly base?: string;
  /** Change existing links to match their rows. */
  readonly update?: boolean;
  readonly owner?: string;
  readonly domain?: string;
  /** A workbook's sheet, by its name. */
  readonly sheet?: string;
  /** Add `import_error` and `import_warning` to the result file, for a user who has no other full list of them. */
  readonly errorColumn?: boolean;
  /** Reading stops with a `TooManyRowsError` at the first row past this. */
  readonly maxRows?: number;
  /** Stops `prepareImport`, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Adds the answer to a question to the options that led to it. */
export const applyAnswer = (options: ImportOptions, answer: ImportOptions): ImportOptions => ({
  ...options,
  ...answer,
  column: [...(options.column ?? []), ...(answer.column ?? [])],
  ignore: [...(options.ignore ?? []), ...(answer.ignore ?? [])],
});
