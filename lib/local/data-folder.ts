import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ClassicLevel } from 'classic-level';
import { findRunningStack } from './discovery.js';

/** Increase this when a release changes the folder's layout, and migrate the folders of earlier releases. */
const FORMAT = '1';

const ANOTHER = 'set SHORTLINK_DATA to another folder';

const openSublevel = <Value>(state: ClassicLevel, name: string) =>
  state.sublevel<string, Value>(name, { valueEncoding: 'json' });

/** A sorted key-value store on disk. */
export type KeyValueStore<Value> = ReturnType<typeof openSublevel<Value>>;

/** Holds all of a stack's data. Only one process can open it, and the lock is released if that process dies. */
export class DataFolder {
  private constructor(
    readonly path: string,
    private readonly state: ClassicLevel,
  ) {}

  static async open(folder: string): Promise<DataFolder> {
    const format = await prepare(folder).catch((error: unknown) => {
      throw unusable(folder, error as Error);
    });
    if (format !== FORMAT) {
      throw new Error(
        `The data folder ${folder} has format ${JSON.stringify(format.slice(0, 20))}, and this release reads ` +
          `format "${FORMAT}". Run the release that made it, or ${ANOTHER}.`,
      );
    }
    const state = new ClassicLevel(path.join(folder, 'state'));
    try {
      await state.open();
    } catch (error) {
      const cause = (error as Error).cause as NodeJS.ErrnoException;
      if (cause.code !== 'LEVEL_LOCKED') throw unusable(folder, cause);
      const where = (await findRunningStack(folder))?.url;
      const user = where ? `the Shortlink at ${where}` : 'another Shortlink';
      throw new Error(`The data folder ${folder} is in use by ${user}. Stop that one, or ${ANOTHER}.`);
    }
    return new DataFolder(folder, state);
  }

  openStore<Value>(name: string): KeyValueStore<Value> {
    return openSublevel<Value>(this.state, name);
  }

  close(): Promise<void> {
    return this.state.close();
  }
}

const unusable = (folder: string, cause: Error) =>
  new Error(`The data folder ${folder} cannot be used (${cause.message}). Fix that, or ${ANOTHER}.`);

/** Makes the folder if it is new, and gives its format. */
async function prepare(folder: string): Promise<string> {
  const isNew = (await mkdir(folder, { recursive: true, mode: 0o700 })) !== undefined;
  // The folder holds the admin key, and is often inside someone's repository.
  if (isNew) await writeFile(path.join(folder, '.gitignore'), '*\n');
  const file = path.join(folder, 'format');
  const format = existsSync(file) ? (await readFile(file, 'utf8')).trim() : '';
  if (format) return format;
  await mkdir(path.join(folder, 'state'), { recursive: true, mode: 0o700 });
  await writeFile(file, `${FORMAT}\n`);
  return FORMAT;
}
