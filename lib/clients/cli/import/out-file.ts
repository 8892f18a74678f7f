import type { Stats } from 'node:fs';
import { open, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import type { PreparedImport } from '../../import/index.js';
import { getMessage, usageError } from '../terminal/errors.js';
import type { Terminal } from '../terminal/terminal.js';

/** The `--out` file. It is renamed into place when complete, so it is never partial and may be the input file. */
export class OutFile {
  private constructor(
    private readonly name: string,
    private readonly file: FileHandle,
  ) {}

  static async start(
    terminal: Terminal,
    name: string,
    input: Stats,
    output: PreparedImport['output'],
  ): Promise<OutFile> {
    const file = terminal.resolvePath(name);
    const existing = await stat(file).catch(() => undefined);
    if (name === '-' || existing?.isFile() === false) throw usageError(`--out must name a file, which ${name} is not.`);
    // The result must not replace an input of another format, nor pass for a workbook.
    const isInput = input.dev === existing?.dev && input.ino === existing.ino;
    if (/\.xlsx?$/i.test(name) || (isInput && output.isConverted)) {
      throw usageError(`--out writes a .${output.extension} file here, so it cannot be ${name}. Choose another name.`);
    }
    try {
      // Only the user may read rows that hold passwords.
      const out = new OutFile(file, await open(toPartialName(file), 'w', output.isSecret ? 0o600 : existing?.mode));
      await out.add(output.heading);
      return out;
    } catch (error) {
      throw usageError(`Cannot write ${name}: ${getMessage(error)}`);
    }
  }

  add(text: string): Promise<void> {
    return this.file.appendFile(text);
  }

  async finish(): Promise<void> {
    await this.file.close();
    await rename(toPartialName(this.name), this.name);
  }

  /** Deletes the partial file, unless it was finished. */
  async close(): Promise<void> {
    await this.file.close();
    await rm(toPartialName(this.name), { force: true });
  }
}

const toPartialName = (name: string): string => `${name}.partial`;
