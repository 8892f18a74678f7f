import { cp, readdir, readFile, rename, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { packageRoot } from '../../lib/artifacts.js';

/** Copies the built package at `root` to `folder`, where it can be altered and run. */
export async function copyBuild(root, folder) {
  for (const name of ['dist', 'package.json', 'cdk.json']) {
    await cp(path.join(root, name), path.join(folder, name), { recursive: true });
  }
  await symlink(path.join(root, 'node_modules'), path.join(folder, 'node_modules'));
  return folder;
}

/** In a copy of the package, moves a function's bundle to `built.mjs`, and runs `source` in its place. */
export async function wrapHandler(folder, name, source) {
  const bundle = path.join(folder, 'dist/lambdas', name);
  await rename(path.join(bundle, 'index.mjs'), path.join(bundle, 'built.mjs'));
  await writeFile(path.join(bundle, 'index.mjs'), source);
}

/** The current build with `from` replaced by `to` everywhere, as a careless but consistent rename would leave it. */
export async function mutateBuild(folder, from, to) {
  const dist = path.join(await copyBuild(packageRoot, folder), 'dist');
  let changed = 0;
  for (const name of await readdir(dist, { recursive: true })) {
    const text = /\.(m?js|ts)$/.test(name) ? await readFile(path.join(dist, name), 'utf8') : '';
    if (!text.includes(from)) continue;
    await writeFile(path.join(dist, name), text.replaceAll(from, to));
    changed++;
  }
  if (changed === 0) throw new Error(`The build does not contain ${from}.`);
  return folder;
}
