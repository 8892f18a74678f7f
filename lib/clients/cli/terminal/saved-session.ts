import { hash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Io } from './terminal.js';

/** SHORTLINK_KEY comes before a saved session. */
export const hasKeyVariable = ({ env }: Io): boolean => Boolean(env.SHORTLINK_KEY?.trim());

/** One file for each service, so that no key is sent to another, and no login rewrites another's. */
function toPath({ env }: Io, origin: string): string {
  const config = env.XDG_CONFIG_HOME || env.APPDATA || path.join(env.HOME || homedir(), '.config');
  return path.join(config, 'shortlink', `session-${hash('sha256', origin).slice(0, 32)}.json`);
}

/** The key that `shortlink login` saved for this service. It may have ended since. */
export function readSavedSession(io: Io, origin: string): string | undefined {
  try {
    const { key } = JSON.parse(readFileSync(toPath(io, origin), 'utf8')) as { key?: unknown };
    return typeof key === 'string' ? key : undefined;
  } catch {
    return undefined;
  }
}

/** Writes a new file and renames it, because a mode applies only to a file that does not exist yet. */
export async function saveSession(io: Io, origin: string, key: string): Promise<void> {
  const file = toPath(io, origin);
  const draft = `${file}.${randomUUID()}`;
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(draft, JSON.stringify({ origin, key }), { mode: 0o600 });
  await rename(draft, file);
}

export const removeSavedSession = (io: Io, origin: string): Promise<void> => rm(toPath(io, origin), { force: true });
