import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { packageRoot } from '../../lib/artifacts.js';
import { lambdaBundle } from '../../lib/build/build.js';
import { removeFolder, scratchFolder } from '../support/stack.js';
import { median, verdict, whole } from './measure.js';

const SHARD_LIMIT = 1000;

/** Bundled as the functions are: the loader that runs this file adds work to every closure. */
export async function* folding() {
  const outdir = await scratchFolder();
  try {
    await build({ ...lambdaBundle, entryPoints: [path.join(packageRoot, 'test/bench/fold-rates.ts')], outdir });
    const { ratesOver } = await import(pathToFileURL(path.join(outdir, 'fold-rates.mjs')));
    for (const links of [1, 5000]) {
      const rate = median(ratesOver(links));
      const spread = links === 1 ? 'one link' : `Zipf over ${whole(links)} links`;
      const ratio = rate / SHARD_LIMIT;
      yield `${whole(rate)} records/s, ${spread}, ${whole(ratio)} times a shard ${verdict(100, ratio >= 100)}`;
    }
  } finally {
    await removeFolder(outdir);
  }
}
