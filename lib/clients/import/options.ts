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
  /** Let a row without a version enable a disabled link, or extend an expired one. */
  readonly reopen?: boolean;
  /** Let rows share a link although their URL has been used in a merge. */
  readonly shareLinks?: boolean;
  /** The rows are from a file in which the title does not tell them apart, so a row gets only a link that equals it. */
  readonly hasTwins?: boolean;
  /** The cells have been through a spreadsheet as CSV, even those that are a workbook's text cells now. */
  readonly isRespelt?: boolean;
  readonly owner?: string;
  readonly domain?: string;
  /** A workbook's sheet, by its name. */
  readonly sheet?: string;
  /** Add `import_error` and `import_warning` to the result file, for a user who has no other full list of them. */
  readonly errorColumn?: boolean;
  /** Add `import_options` to the result file, so that a second try reads its rows in the same way. */
  readonly optionsColumn?: boolean;
  /** Reading stops with a `TooManyRowsError` at the first row past this. */
  readonly maxRows?: number;
  /** Stops `prepareImport`, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Adds the answer to a question to the options that led to it. */
export const applyAnswer = (options: ImportOptions, answer: ImportOptions): ImportOptions => ({
  ...options,
  ...answer,
  column: [
    ...new Map([...(options.column ?? []), ...(answer.column ?? [])].map((pair) => [pair.join(), pair])).values(),
  ],
  ignore: [...new Set([...(options.ignore ?? []), ...(answer.ignore ?? [])])],
});
