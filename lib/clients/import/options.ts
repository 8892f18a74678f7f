import type { LayoutChoices } from './reading/layout.js';
import type { ValueRules } from './values/row.js';

/** Most are the command's flags of the same name. */
export interface ImportOptions extends LayoutChoices, Partial<ValueRules> {
  /** @default 'utf-8' */
  readonly encoding?: string;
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
