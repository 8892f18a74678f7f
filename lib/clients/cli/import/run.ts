import type { Stats } from 'node:fs';
import path from 'node:path';
import {
  formatRemark,
  ImportError,
  prepareImport,
  type ImportOptions,
  type PreparedImport,
} from '../../import/index.js';
import { usageError } from '../terminal/errors.js';
import { withProgress } from '../terminal/progress.js';
import type { Session } from '../session.js';
import { ImportLog } from './import-log.js';
import { openInput, scratchFile, toImportFile } from './input-file.js';
import { isWorkbookName, openOutFile } from './out-file.js';
import { Verification } from './verification.js';

export interface CommandOptions extends ImportOptions {
  readonly dryRun: boolean;
  readonly verify: boolean;
  readonly out?: string;
}

export async function importLinks(session: Session, name: string, options: CommandOptions): Promise<void> {
  const client = session.connect();
  const input = await openInput(session, name);
  try {
    const prepared = await prepareImport(await toImportFile(name, input), client, {
      ...options,
      optionsColumn: isWorkbookName(options.out),
    });
    await runImport(
      session,
      prepared,
      { ...options, file: name === '-' ? 'standard input' : path.basename(name) },
      await input.stat(),
    );
  } catch (error) {
    throw error instanceof ImportError ? usageError(formatRemark({ message: error.message, ...error.advice })) : error;
  } finally {
    await input.close();
  }
}

async function runImport(
  session: Session,
  prepared: PreparedImport,
  options: CommandOptions & { file: string },
  input: Stats,
) {
  const { rows, unit, remarks, domains } = prepared;
  const out = options.out === undefined ? undefined : await openOutFile(session, options.out, input, prepared);
  const verification = options.verify ? new Verification(await scratchFile()) : undefined;
  const log = new ImportLog(session, options, unit);
  let complete = false;
  try {
    await log.start(remarks);
    await withProgress(session, options.dryRun ? 'Checking' : 'Importing', rows, (advance) =>
      prepared.run({
        dryRun: options.dryRun,
        file: options.file,
        onJob: (job) => (log.job = job),
        async onRow(result) {
          for (const outcome of result.outcomes) {
            await log.logOutcome(result.line, outcome);
            await verification?.expect(result.line, outcome);
          }
          await out?.add(result);
        },
        onProgress({ counts }) {
          log.counts = counts;
          advance();
        },
      }),
    );
    await out?.finish();
    await verification?.run(session, domains, (result) => log.logVerification(result));
    complete = true;
  } finally {
    await Promise.all([log.end(complete), out?.close(), verification?.close()]);
  }
}
