import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, stat } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '../../../lib/artifacts.js';
import { removeFolder } from '../../support/folders.js';

const cache = path.join(packageRoot, 'node_modules', '.cache', 'shortlink-assemblies');
const readJson = (...parts) => JSON.parse(readFileSync(path.join(...parts), 'utf8'));

async function fingerprint(dist, app, context) {
  const hash = createHash('sha256')
    .update(JSON.stringify([app, context]))
    .update(await readFile(app));
  const files = (await readdir(dist, { recursive: true })).filter((file) => /\.(m?js|css|html)$/.test(file));
  for (const file of files.sort()) hash.update(file).update(await readFile(path.join(dist, file)));
  return hash.digest('hex').slice(0, 24);
}

async function dropOldAssemblies() {
  for (const name of await readdir(cache)) {
    const made = await stat(path.join(cache, name)).catch(() => undefined);
    if (made?.mtimeMs < Date.now() - 86_400_000) await removeFolder(path.join(cache, name));
  }
}

/** Runs the built CDK app as the `cdk` command does, and gives the assembly's folder. Test files share the result. */
async function assemblyFolder(settings, root, app = path.join(root, 'dist', 'bin', 'app.js')) {
  const dist = path.join(root, 'dist');
  const context = { ...readJson(root, 'cdk.json').context, ...settings };
  await mkdir(cache, { recursive: true });
  await dropOldAssemblies();
  const folder = path.join(cache, await fingerprint(dist, app, context));
  if (existsSync(folder)) return folder;

  const draft = await mkdtemp(`${folder}-`);
  try {
    // The CDK's own validation is most of a synthesis's time. lib/cdk/mixes.slow.test.ts and .ci/synth run it.
    const env = {
      ...process.env,
      CDK_VALIDATION: 'false',
      CDK_OUTDIR: draft,
      CDK_CONTEXT_JSON: JSON.stringify(context),
    };
    await promisify(execFile)(process.execPath, [app], { env });
    await rename(draft, folder);
  } catch (error) {
    // Another test file may have got there first.
    if (!existsSync(folder)) throw error;
  } finally {
    await removeFolder(draft);
  }
  return folder;
}

/**
 * The stacks that `settings` give, by their construct ids (`Data`, `Service`, …). Each has its manifest
 * entry, `name`, `template` and `assets` (folders by S3 key). `root` is the built package to run.
 */
export const synthesise = async (settings = {}, root = packageRoot) => readStacks(await assemblyFolder(settings, root));

/** The same for the file of a user's own app. */
export const synthesiseApp = async (app) => readStacks(await assemblyFolder({}, packageRoot, app));

/** The same for the folder of an assembly. */
export function readStacks(folder) {
  const artifacts = Object.entries(readJson(folder, 'manifest.json').artifacts);
  const stacks = artifacts
    .filter(([, { type }]) => type === 'aws:cloudformation:stack')
    .map(([id, artifact]) => {
      const { stackName: name = id, templateFile } = artifact.properties;
      const assets = Object.values(readJson(folder, `${id}.assets.json`).files).map(({ source, destinations }) => [
        Object.values(destinations)[0].objectKey,
        path.join(folder, source.path),
      ]);
      const template = readJson(folder, templateFile);
      return [
        artifact.displayName.split('/').at(-1),
        { ...artifact, id, name, template, assets: Object.fromEntries(assets) },
      ];
    });
  return Object.fromEntries(stacks);
}
