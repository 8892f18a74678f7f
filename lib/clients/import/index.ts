// The importer, for Node and browsers: `prepareImport` reads and checks a file, and its result's `run` imports it.
export { ImportError, TooManyRowsError } from './errors.js';
export { fields, type Field } from './fields.js';
export { applyAnswer, dateOrders, type ImportOptions } from './options.js';
export { prepareImport, type PreparedImport } from './prepare.js';
export type { RowUnit } from './reading/row-reader.js';
export type { ImportFile } from './reading/source.js';
export { formatRemark, type Advice, type Question, type Remark } from './remarks.js';
export type { ImportCounts, RowResult } from './run.js';
export type { RowOutcome } from './writing/row-importer.js';
