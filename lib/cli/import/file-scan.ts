import { DuplicateDetector } from './duplicates.js';
import type { RowReader } from './reading/row-reader.js';
import { RowError } from './row-error.js';
import { extractCodes } from './values/codes.js';
import { DateOrderDetector, type DateOrder } from './values/day-order.js';
import { parseUrlCell } from './values/destination.js';

export interface FileScan {
  readonly rows: number;
  readonly dateOrder: DateOrder | undefined;
  /** Covers codes, and the URLs of rows that have no code. A code can never equal a URL. */
  readonly repeats: DuplicateDetector;
}

/** Reads the whole file before anything is sent, so that a problem with the file stops the import at the start. */
export async function scanFile(reader: RowReader, dateOrder: DateOrder | undefined): Promise<FileScan> {
  const evidence = new DateOrderDetector();
  const repeats = new DuplicateDetector();
  let rows = 0;
  for await (const { line, content } of reader.rows()) {
    rows++;
    if (typeof content === 'string') continue;
    for (const date of [content.created_at, content.expires_at]) if (date) evidence.add(date, line);
    try {
      const codes = extractCodes(content);
      for (const key of codes.length > 0 ? codes : [parseUrlCell(content.url)]) repeats.add(key);
    } catch (error) {
      // The import itself reports the row.
      if (!(error instanceof RowError)) throw error;
    }
  }
  return { rows, repeats, dateOrder: dateOrder ?? evidence.detect() };
}
