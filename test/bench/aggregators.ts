import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { packageRoot } from '../../lib/artifacts.js';
import { lambdaBundle } from '../../lib/tools/build/build.js';
import { removeFolder, scratchFolder } from '../support/stack.js';
import { releases } from '../upgrade/releases.js';

/** Bundled as the functions are: the loader that runs the benchmark adds work to every closure. */
async function load(root) {
  const contents = `export * from './test/lambdas/core/clicks/fixtures.ts';
    export * from './lambdas/core/platform/table.ts';`;
  const outdir = await scratchFolder();
  try {
    await build({ ...lambdaBundle, splitting: false, stdin: { contents, resolveDir: root }, outdir });
    return await import(pathToFileURL(path.join(outdir, 'stdin.mjs')));
  } finally {
    await removeFolder(outdir);
  }
}

/** The counting code and its test fixtures. */
export const loadCurrent = () => load(packageRoot);

/** The same of the first release, under today's names. */
export async function loadReleased() {
  await import('../upgrade/build-releases.js');
  const released = await load(releases[0].root);
  return { ...released, mergeInto: released.foldInto, createDynamoClient: released.connect };
}

/** Milliseconds of this process's processor time, which other processes disturb less than they do the clock. */
export async function measureProcessor(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
