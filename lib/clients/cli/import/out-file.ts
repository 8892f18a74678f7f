import type { Stats } from 'node:fs';
import { open, rename, rm, stat } from 'node:fs/promises';
import type { PreparedImport, RowResult } from '../../import/index.js';
import { getMessage, usageError } from '../terminal/errors.js';
import type { Terminal } from '../terminal/terminal.js';

export const isWorkbookName = (name = ''): boolean => /\.xlsx$/i.test(name);

/** The `--out` file. It is renamed into place when complete, so it is never partial and may be the input file. */
export async function openOutFile(terminal: Terminal, name: string, input: Stats, { output }: PreparedImport) {
  const target = terminal.resolvePath(name);
  const partial = `${target}.partial`;
  const existing = await stat(target).catch(() => undefined);
  if (name === '-' || existing?.isFile() === false) throw usageError(`--out must name a file, which ${name} is not.`);
  if (/\.(xls|ods)$/i.test(name)) throw usageError(`--out writes a workbook as .xlsx, so it cannot be ${name}.`);
  // The result must not replace an input of another format, nor a workbook, whose other sheets would be lost.
  const isInput = input.dev === existing?.dev && input.ino === existing.ino;
  if (isInput && (output.isConverted || isWorkbookName(name))) {
    throw usageError(`--out would lose a part of ${name} by replacing it. Choose another name.`);
  }
  const workbook = isWorkbookName(name)
    ? new (await import('../../workbook/writer.js')).WorkbookWriter(output.names)
    : undefined;
  try {
    // Only the user may read rows that hold passwords.
    const file = await open(partial, 'w', output.isSecret ? 0o600 : existing?.mode);
    if (!workbook) await file.appendFile(output.heading);
    return {
      add: (row: RowResult) => file.appendFile(workbook?.add([row.cells]) ?? row.output),
      async finish() {
        await file.appendFile(workbook?.end() ?? '');
        await file.close();
        await rename(partial, target);
      },
      /** Deletes the partial file, unless it was finished. */
      close: () => file.close().then(() => rm(partial, { force: true })),
    };
  } catch (error) {
    throw usageError(`Cannot write ${name}: ${getMessage(error)}`);
  }
}
