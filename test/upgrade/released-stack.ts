import { readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { storageClient } from '../../lib/local/storage/client.js';
import { startServeProcess } from '../support/serve-process.js';
import { copyBuild } from './builds.js';

/** Wraps a released handler, which is left as it is, so that a test can make it fail. */
const wrapperSource = (folder) => `
import { existsSync, writeFileSync } from 'node:fs';
import { handler as released } from './released.mjs';

const file = (name) => ${JSON.stringify(folder + path.sep)} + name;
writeFileSync(file(process.env.AWS_LAMBDA_FUNCTION_NAME + '.endpoint'), process.env.AWS_ENDPOINT_URL_DYNAMODB);

export async function handler(event, context) {
  const [before, after] = [existsSync(file('fail-before')), existsSync(file('fail-after'))];
  if (before) throw new Error('Failed by the test.');
  const result = await released(event, context);
  if (after) throw new Error('Failed by the test.');
  return result;
}`;

/**
 * Runs a release's `shortlink serve` from a copy in `folder`. A clean stop normally drains the stream. To leave work in
 * it, `failConsumers('after')` makes the aggregator and the purge function fail once they have done their work, and
 * `failConsumers('before')` makes them fail without doing it.
 */
export async function startReleasedStack(release, folder, options) {
  const root = await copyBuild(release.root, folder);
  for (const name of ['aggregate', 'purge']) {
    const bundle = path.join(root, 'dist/lambdas', name);
    await rename(path.join(bundle, 'index.mjs'), path.join(bundle, 'released.mjs'));
    await writeFile(path.join(bundle, 'index.mjs'), wrapperSource(root));
  }
  return Object.assign(await startServeProcess({ root, ...options }), {
    failConsumers: (when) => writeFile(path.join(root, `fail-${when}`), ''),
    /** Calls its DynamoDB directly. The address is known once a click has been counted. */
    async callDatabase(action, input) {
      const endpoint = await readFile(path.join(root, 'aggregate.endpoint'), 'utf8');
      return storageClient('dynamodb', endpoint)(action, input);
    },
  });
}
