import type { Stats } from 'node:fs';
import { open, rename, rm, stat } from 'node:fs/promises';
import type { PreparedImport } from '../../import/index.js';
import { getMessage, usageError } from '../terminal/errors.js';
import type { Terminal } from '../terminal/terminal.js';

/** The `--out` file. It is renamed into place when complete, so it is never partial and may be the input file. */
export async function openOutFile(terminal: Terminal, name: string, input: Stats, { output }: PreparedImport) {
  const target = terminal.resolvePath(name);
  const partial = `${target}.partial`;
  const existing = await stat(target).catch(() => undefined);
  if (name === '-' || existing?.isFile() === false) throw usageError(`--out must name a file, which ${name} is not.`);
  // The result must not replace an input of another format, nor pass for a workbook.
  const isInput = input.dev === existing?.dev && input.ino === existing.ino;
  if (/\.xlsx?$/i.test(name) || (isInput && output.isConverted)) {
    throw usageError(`--out writes a .${output.extension} file here, so it cannot be ${name}. Choose another name.`);
  }
  try {
    // Only the user may read rows that hold passwords.
    const file = await open(partial, 'w', output.isSecret ? 0o600 : existing?.mode);
    await file.appendFile(output.heading);
    return {
      add: (text: string) => file.appendFile(text),
      finish: () => file.close().then(() => rename(partial, target)),
      /** Deletes the partial file, unless it was finished. */
      close: () => file.close().then(() => rm(partial, { force: true })),
    };
  } catch (error) {
    throw usageError(`Cannot write ${name}: ${getMessage(error)}`);
  }
}
