import { pMapIterable } from 'p-map';
import { limits } from '../../../lambdas/contract/limits.js';
import type { FileScan } from './file-scan.js';
import { addCells, type Added, type RawRow } from './reading/row-reader.js';
import { formatCarried } from './second-try.js';
import { CONCURRENT_BATCHES } from './writing/batcher.js';
import type { JobOptions } from './writing/edit-job.js';
import type { RowImporter, RowOutcome } from './writing/row-importer.js';

/** They count links, of which a row may have several. In a dry run, they say what would happen. */
export interface ImportCounts {
  created: number;
  updated: number;
  unchanged: number;
  failed: number;
  /** The created links whose rows had no code. */
  newCodes: number;
}

export interface RowResult {
  readonly line: number;
  /** One for each of the row's links. The `message` of one that did not fail is a warning. */
  readonly outcomes: readonly RowOutcome[];
  /** The row as the result file has it: with its short URL, and with `errorColumn` its errors and warnings. */
  readonly output: string;
  readonly cells: readonly string[];
}

export interface RunOptions extends JobOptions {
  /** Called in the order of the file. The import waits for it. */
  readonly onRow?: (result: RowResult) => void | Promise<void>;
  readonly onProgress?: (progress: { done: number; counts: ImportCounts }) => void;
}

/** Enough to keep every batch full. No more rows than this are in memory. */
const CONCURRENT_ROWS = (CONCURRENT_BATCHES + 1) * limits.batch;

const listMessages = (outcomes: readonly RowOutcome[], failed: boolean): string =>
  outcomes.flatMap(({ action, message }) => ((action === 'failed') === failed ? (message ?? []) : [])).join(' ');

/** The columns that the result file adds to a row. */
export function toAddedCells(scan: FileScan, outcomes: readonly RowOutcome[]): Added {
  const { errorColumn, optionsColumn } = scan.options;
  const carried = optionsColumn && formatCarried(scan);
  return {
    // If a row has several codes, the last is its custom one, which is the one to hand out.
    short_url: outcomes.findLast((outcome) => outcome.link)?.link?.short_url,
    ...(errorColumn && { import_error: listMessages(outcomes, true), import_warning: listMessages(outcomes, false) }),
    ...(carried && { import_options: carried }),
  };
}

export async function importRows(
  scan: FileScan,
  importer: RowImporter,
  { signal, onRow, onProgress }: RunOptions,
): Promise<{ complete: boolean }> {
  const { reader, rows } = scan;
  // The rows that are under way finish first, so that the counts have every link that was made.
  const failures: unknown[] = [];
  async function* readUntilStopped(): AsyncGenerator<RawRow> {
    for await (const raw of reader.rows()) {
      if (signal?.aborted || failures.length > 0) return;
      yield raw;
    }
  }

  async function importRow(raw: RawRow): Promise<{ raw: RawRow; outcomes?: RowOutcome[] }> {
    try {
      return { raw, outcomes: await importer.importRow(raw) };
    } catch (error) {
      if (!signal?.aborted) failures.push(error);
      return { raw };
    }
  }

  const counts = { created: 0, updated: 0, unchanged: 0, failed: 0, newCodes: 0 };
  let done = 0;
  for await (const { raw, outcomes } of pMapIterable(readUntilStopped(), importRow, { concurrency: CONCURRENT_ROWS })) {
    if (!outcomes) continue;
    for (const { action, hasNewCode } of outcomes) {
      counts[action]++;
      if (hasNewCode && action === 'created') counts.newCodes++;
    }
    await onRow?.({
      line: raw.line,
      outcomes,
      get output() {
        return raw.withResult(toAddedCells(scan, outcomes));
      },
      get cells() {
        return addCells(reader.names, raw.cells, toAddedCells(scan, outcomes));
      },
    });
    done++;
    onProgress?.({ done, counts: { ...counts } });
  }
  if (failures.length > 0) throw failures[0];
  return { complete: !signal?.aborted || done === rows };
}
