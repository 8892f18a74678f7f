import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { functionNames } from '../../../lambdas/contract/functions.js';
import { bundleFolder, packageRoot, readManifest } from '../../artifacts.js';
import { buildEdgeFunctions } from './edge-function.js';
import { collectNotices } from './notices.js';

const dist = path.join(packageRoot, 'dist');

const nodeBundle = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  splitting: true,
  // The SDK's ES modules can be tree-shaken; its CommonJS cannot.
  mainFields: ['module', 'main'],
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __require_from } from 'node:module';const require = __require_from(import.meta.url);",
  },
} satisfies BuildOptions;

export const lambdaBundle = {
  ...nodeBundle,
  minifyWhitespace: true,
  minifySyntax: true,
  outExtension: { '.js': '.mjs' },
} satisfies BuildOptions;

function listTargets(): (BuildOptions & { outdir: string })[] {
  const { dependencies, optionalDependencies, peerDependencies } = readManifest();
  return [
    ...functionNames.map((name) => ({
      ...lambdaBundle,
      entryPoints: { index: `lambdas/${name}/handler.ts` },
      outdir: bundleFolder(name),
    })),
    {
      entryPoints: ['lib/clients/console/index.html', 'lib/clients/console/main.tsx'],
      outdir: path.join(bundleFolder('redirect'), 'console'),
      bundle: true,
      minify: true,
      splitting: true,
      format: 'esm',
      target: 'es2022',
      loader: { '.html': 'copy' },
      // The plain builds of these need Node's Buffer.
      alias: { 'csv-parse/sync': 'csv-parse/browser/esm/sync', 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
    },
    {
      ...nodeBundle,
      entryPoints: ['bin/app.ts', 'bin/shortlink.ts', 'lib/index.ts', 'lib/local/worker.ts'],
      outbase: '.',
      outdir: dist,
      chunkNames: 'lib/chunks/[name]-[hash]',
      // The rest is bundled. That pins the AWS SDK to the tested release. Later ones need a newer Node.
      external: Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }),
    },
    // One file that imports only Node's own modules, and has no banner, so that its users can bundle it in turn.
    {
      ...nodeBundle,
      banner: {},
      entryPoints: ['lib/clients/sdk/public/index.ts'],
      outdir: path.join(dist, 'client'),
    },
  ];
}

interface BuiltFile {
  readonly path: string;
  readonly text: string;
}

/** Builds the functions, the console, the command, the library and the client into `dist`. */
export async function buildAll(): Promise<void> {
  const files = (await Promise.all([...listTargets().map(buildTarget), buildEdgeFunctions()])).flat();
  await Promise.all(files.map(install));
  await removeOthers(new Set(files.map((file) => file.path)));
}

async function buildTarget(options: BuildOptions & { outdir: string }): Promise<BuiltFile[]> {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: packageRoot,
    write: false,
    metafile: true,
  });
  const notices = { path: path.join(options.outdir, 'THIRD-PARTY-NOTICES.txt'), text: await collectNotices(metafile) };
  return [...outputFiles, notices];
}

/** Replaces a file atomically, and only if it changed, so that a build is safe beside a running stack. */
async function install(file: BuiltFile): Promise<void> {
  if (existsSync(file.path) && (await readFile(file.path, 'utf8')) === file.text) return;
  await mkdir(path.dirname(file.path), { recursive: true });
  const draft = path.join(dist, randomUUID());
  await writeFile(draft, file.text, { mode: file.text.startsWith('#!') ? 0o755 : 0o644 });
  await rename(draft, file.path);
}

/** Removes the chunks of earlier builds, which would otherwise be deployed and packed. */
async function removeOthers(built: ReadonlySet<string>): Promise<void> {
  const stale = (await readdir(dist, { recursive: true }))
    .map((name) => path.join(dist, name))
    .filter((file) => /\.(m?js|css|html)$/.test(file) && !built.has(file));
  await Promise.all(stale.map((file) => rm(file, { force: true })));
}
