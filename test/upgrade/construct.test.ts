// A CDK app written against a released package compiles and synthesises with the current one.
import { execFile } from 'node:child_process';
import { cp, mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from '@jest/globals';
import { packageRoot } from '../../lib/artifacts.js';
import { mutateBuild } from '../support/builds.js';
import { useScratch } from '../support/scratch.js';
import { releases } from './releases.js';

const newPath = useScratch();
const TSC = [path.join(packageRoot, 'node_modules/typescript/bin/tsc'), '--strict', '--skipLibCheck'];

describe.each(releases)('an app for the package of $commit', (release) => {
  /** Compiles and runs the app with the package at `root`, and returns its stacks' names. */
  async function synthesiseApp(root) {
    const cwd = newPath();
    await cp(new URL('app', import.meta.url), cwd, { recursive: true });
    await writeFile(path.join(cwd, 'package.json'), '{ "type": "module" }');
    await mkdir(path.join(cwd, 'node_modules'));
    await symlink(root, path.join(cwd, 'node_modules/shortlink'));
    await symlink(path.join(root, 'node_modules/aws-cdk-lib'), path.join(cwd, 'node_modules/aws-cdk-lib'));
    await symlink(release.root, path.join(cwd, 'released'));

    const env = { ...process.env, CDK_VALIDATION: 'false', CDK_OUTDIR: 'cdk.out' };
    for (const args of [[...TSC, '--module', 'nodenext', 'app.ts', 'props.ts'], ['app.js']]) {
      await promisify(execFile)(process.execPath, args, { cwd, env }).catch(({ stdout, stderr }) => {
        throw new Error(stdout + stderr);
      });
    }
    const { artifacts } = JSON.parse(await readFile(path.join(cwd, 'cdk.out/manifest.json'), 'utf8'));
    return Object.values(artifacts).flatMap(({ properties }) => properties?.stackName ?? []);
  }

  test('compiles and gives the same stacks with the current package', async () => {
    const [before, after] = await Promise.all([synthesiseApp(release.root), synthesiseApp(packageRoot)]);
    expect(before.toSorted()).toEqual(['Links-Analytics', 'Links-Data', 'Links-Firewall', 'Links-Service']);
    expect(after).toEqual(expect.arrayContaining(before));
  }, 180_000);

  test('the test goes red for a renamed prop', async () => {
    const renamed = await mutateBuild(newPath(), 'daxNodes', 'daxNodeCount');
    await expect(synthesiseApp(renamed)).rejects.toThrow(/app\.ts.*daxNodes[^]*props\.ts/);
  }, 180_000);
});
