import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { shortlink } from './command.js';

/** Runs `shortlink import` with `--json`, and gives its `code`, `summary` and `results`. */
export async function runImport(service, input, flags = [], options = {}) {
  const { code, out, err } = await shortlink(service, ['import', '-', '--json', ...flags], { input, ...options });
  return { code, err, ...(out && JSON.parse(out)) };
}

/** A CSV file after a person has changed some cells. `edits` has the new cells by the row's code. */
export const editCsv = (text, edits = {}, { without = [] } = {}) =>
  stringify(
    parse(text, { columns: true }).map((row) =>
      Object.fromEntries(Object.entries({ ...row, ...edits[row.code] }).filter(([name]) => !without.includes(name))),
    ),
    { header: true },
  );
