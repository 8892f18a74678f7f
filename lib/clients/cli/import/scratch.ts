import { randomUUID } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** A file without a name, which is gone once it is closed or the process is killed. */
export async function scratchFile(): Promise<FileHandle> {
  const name = path.join(tmpdir(), `shortlink-${randomUUID()}`);
  const file = await open(name, 'wx+', 0o600);
  await unlink(name);
  return file;
}
