import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { packageRoot } from '../../lib/artifacts.js';
import { storageClient } from '../../lib/local/storage/client.js';
import { copyBuild, wrapHandler } from './builds.js';
import { startServeProcess } from './serve-process.js';

/** Wraps a built handler, which is left as it is, so that a test can make it fail. */
const wrapperSource = (folder) => `
import { existsSync, writeFileSync } from 'node:fs';
import { handler as built } from './built.mjs';

const file = (name) => ${JSON.stringify(folder + path.sep)} + name;
writeFileSync(file(process.env.AWS_LAMBDA_FUNCTION_NAME + '.json'), JSON.stringify(process.env));

export async function handler(event, context) {
  const [before, after] = [existsSync(file('fail-before')), existsSync(file('fail-after'))];
  if (before) throw new Error('Failed by the test.');
  const result = await built(event, context);
  if (after) throw new Error('Failed by the test.');
  return result;
}`;

/**
 * Runs `shortlink serve` from a copy, in `folder`, of the package at `root`. To leave work in the stream and the purge
 * queue, `failConsumers('after')` makes the aggregator and the purge function fail once they have done their work, and
 * `failConsumers('before')` makes them fail without doing it.
 */
export async function startFaultyServe(folder, { root = packageRoot, ...options }) {
  await copyBuild(root, folder);
  for (const name of ['aggregate', 'purge']) await wrapHandler(folder, name, wrapperSource(folder));
  return Object.assign(await startServeProcess({ ...options, root: folder }), {
    failConsumers: (when) => writeFile(path.join(folder, `fail-${when}`), ''),
    /** A client of its `dynamodb` or `kinesis`. Their addresses are known once the aggregator has been invoked. */
    async connect(service) {
      const environment = JSON.parse(await readFile(path.join(folder, 'aggregate.json'), 'utf8'));
      return storageClient(service, environment[`AWS_ENDPOINT_URL_${service.toUpperCase()}`]);
    },
  });
}
