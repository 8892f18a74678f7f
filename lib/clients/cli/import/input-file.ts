import { randomUUID } from 'node:crypto';
import { open, unlink, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { ImportFile } from '../../import/index.js';
import { getMessage, usageError } from '../terminal/errors.js';
import type { Terminal } from '../terminal/terminal.js';

/** A file without a name, which is gone once it is closed or the process is killed. */
export async function scratchFile(): Promise<FileHandle> {
  const name = path.join(tmpdir(), `shortlink-${randomUUID()}`);
  const file = await open(name, 'wx+', 0o600);
  await unlink(name);
  return file;
}

/** `-` is standard input. A pipe can be read only once, so it is copied to disk first. */
export async function openInput(terminal: Terminal, name: string): Promise<FileHandle> {
  try {
    const file = name === '-' ? undefined : await open(terminal.resolvePath(name));
    if (file && (await file.stat()).isFile()) return file;
    const copy = await scratchFile();
    await writeFile(copy, file?.createReadStream() ?? terminal.io.stdin);
    return copy;
  } catch (error) {
    throw usageError(`Cannot read ${name}: ${getMessage(error)}`);
  }
}

export async function toImportFile(name: string, file: FileHandle): Promise<ImportFile> {
  const { size } = await file.stat();
  async function read(start: number, end: number): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(end - start);
    const { bytesRead } = await file.read(bytes, 0, bytes.length, start);
    if (bytesRead < bytes.length) throw new Error(`${name} changed while it was being read.`);
    return bytes.buffer;
  }
  return { size, slice: (start, end) => ({ arrayBuffer: () => read(start, Math.min(end, size)) }) };
}
