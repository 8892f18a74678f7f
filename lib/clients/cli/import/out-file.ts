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

  /** @param isSecret Its rows hold passwords, so only the user may read it. */
  static async start(terminal: Terminal, name: string, heading: string, isSecret: boolean): Promise<OutFile> {
    const file = terminal.resolvePath(name);
    const existing = await stat(file).catch(() => undefined);
    if (name === '-' || existing?.isFile() === false) throw usageError(`--out must name a file, which ${name} is not.`);
    try {
      const out = new OutFile(file, await open(toPartialName(file), 'w', isSecret ? 0o600 : existing?.mode));
      await out.add(heading);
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

/** The result must not replace an input of another format, nor pass for a workbook. */
export async function checkOutName(
  terminal: Terminal,
  name: string,
  input: FileHandle,
  output: PreparedImport['output'],
): Promise<void> {
  const [read, written] = [await input.stat(), await stat(terminal.resolvePath(name)).catch(() => undefined)];
  const isInput = read.dev === written?.dev && read.ino === written.ino;
  if (!/\.xlsx?$/i.test(name) && !(isInput && output.isConverted)) return;
  throw usageError(`--out writes a .${output.extension} file here, so it cannot be ${name}. Choose another name.`);
}

const toPartialName = (name: string): string => `${name}.partial`;
