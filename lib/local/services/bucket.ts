import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm, rmdir, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { DAY_MS } from '../../../lambdas/contract/time.js';
import type { BucketPlan } from '../blueprint.js';
import type { Clock } from '../clock.js';
import { xml, type Reply } from './reply.js';

const MAX_KEY_BYTES = 1024;

export const s3Error = (status: number, code: string): Reply => xml(status, `<Error><Code>${code}</Code></Error>`);

/** Stands in for an S3 bucket that is only written to. It is a folder of its name, made with its first object. */
export class LocalBucket {
  private readonly folder: string;
  /** Outside the bucket, where no reader looks. */
  private readonly drafts: string;

  constructor(
    readonly plan: BucketPlan,
    data: string,
    private readonly clock: Clock,
  ) {
    this.folder = path.join(data, plan.name);
    this.drafts = path.join(data, 'uploads');
  }

  /** As in S3, a reader sees the old object or the whole new one. */
  async put(key: string, body: Buffer): Promise<Reply> {
    if (Buffer.byteLength(key) > MAX_KEY_BYTES) return s3Error(400, 'KeyTooLongError');
    if (key.split('/').some((part) => /^\.{0,2}$/.test(part))) return s3Error(400, 'InvalidArgument');
    const [draft, file] = [path.join(this.drafts, randomUUID()), path.join(this.folder, key)];
    await mkdir(this.drafts, { recursive: true });
    await writeFile(draft, body);
    const now = new Date(this.clock.now());
    await utimes(draft, now, now);
    await mkdir(path.dirname(file), { recursive: true });
    await rename(draft, file);
    return xml(200, '');
  }

  /** Does the work of the lifecycle rule, and removes the drafts that a crash left. */
  async expire(): Promise<void> {
    const { expirationDays = Infinity } = this.plan;
    await removeOlder(this.folder, this.clock.now() - expirationDays * DAY_MS);
    await removeOlder(this.drafts, Date.now() - DAY_MS);
  }
}

/** Removes the files that were written before `time`, and the folders within that this leaves empty. */
async function removeOlder(folder: string, time: number): Promise<void> {
  if (!existsSync(folder)) return;
  for (const name of await readdir(folder)) {
    const entry = path.join(folder, name);
    // A draft may have been renamed since it was listed.
    const found = await lstat(entry).catch(() => undefined);
    if (found?.isDirectory()) {
      await removeOlder(entry, time);
      await rmdir(entry).catch(() => undefined);
    } else if (found && found.mtimeMs < time) {
      await rm(entry, { force: true });
    }
  }
}
