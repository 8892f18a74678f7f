import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { envNames } from '../../lambdas/contract/config.js';
import { bundleFolder, packageRoot } from '../../lib/artifacts.js';
import { lambdaBundle } from '../../lib/tools/build/build.js';
import { removeFolder, scratchFolder } from '../support/folders.js';
import { median, times, whole } from './measure.js';

const MINIMAL = `
import middy from '@middy/core';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocumentClient, GetCommand } from '@aws-sdk/lib-dynamodb';
const client = DynamoDBDocumentClient.from(new DynamoDBClient({}));
export const handler = middy((event) => client.send(new GetCommand({ TableName: 'links', Key: { code: event.rawPath } })));
`;

/** Milliseconds that a fresh process takes to import a bundle, without the time that Node takes to start. */
function importTime(file, env) {
  const script = `const start = performance.now();
    import(${JSON.stringify(pathToFileURL(file))}).then(() => process.stdout.write(String(performance.now() - start), () => process.exit()));`;
  const options = { env: { ...process.env, ...env }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] };
  return Number(execFileSync(process.execPath, ['-e', script], options));
}

export async function* loading() {
  const outdir = await scratchFolder();
  try {
    await build({ ...lambdaBundle, stdin: { contents: MINIMAL, resolveDir: packageRoot }, outdir });
    const redirect = path.join(bundleFolder('redirect'), 'index.mjs');
    const env = { [envNames.linksTable]: 'links', [envNames.originSecret]: 'secret' };
    const runs = times(31, () => [
      importTime(path.join(outdir, 'stdin.mjs')),
      importTime(redirect, env),
      importTime(redirect, { ...env, [envNames.daxEndpoint]: 'daxs://127.0.0.1:9' }),
    ]);
    const [base, plain, dax] = times(3, (column) => median(runs.map((run) => run[column])));
    for (const [name, time] of [
      ['without DAX', plain],
      ['with DAX', dax],
    ]) {
      const ratio = time / base;
      yield `${whole(time)} ms ${name}, ${ratio.toFixed(2)} times ${whole(base)} ms`;
    }
  } finally {
    await removeFolder(outdir);
  }
}
