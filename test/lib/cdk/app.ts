// CDK apps in the test's own process.
import { readFileSync } from 'node:fs';
import { afterAll } from '@jest/globals';
import { App } from 'aws-cdk-lib';
import { addFromContext } from '../../../lib/cdk/stacks/context.js';
import { readStacks } from '../../e2e/assembly/synthesise.js';
import { removeFolder, scratchFolder } from '../../support/folders.js';

// The CDK's own validation is most of a synthesis's time. mixes.slow.test.ts runs it.
process.env.CDK_VALIDATION = 'false';

// With one folder for all apps, the CDK hashes and copies each bundle once.
const outdir = await scratchFolder();
afterAll(() => removeFolder(outdir));

const cdkJson = JSON.parse(readFileSync(new URL('../../../cdk.json', import.meta.url), 'utf8'));

export const createApp = (context = {}) => new App({ outdir, context, treeMetadata: false, stackTraces: false });

export const readApp = (app) => readStacks(app.synth({ skipValidation: true }).directory);

const known = new Map();

/** The stacks that `cdk synth` gives with these settings, as `readStacks` describes them. Tests share the result. */
export function synthesise(settings = {}) {
  const key = JSON.stringify(settings);
  if (!known.has(key)) {
    const app = createApp({ ...cdkJson.context, ...settings });
    addFromContext(app);
    known.set(key, readApp(app));
  }
  return known.get(key);
}
