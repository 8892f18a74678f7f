/** Options for `csv-stringify`, with which a spreadsheet runs no text as a formula. */
export const SAFE_CSV = {
  escape_formulas: true,
  // Quoted, or a spreadsheet that splits on semicolons or tabs would start a new cell there, which could be a formula.
  quoted_match: /[;\t\r]/,
};
