import { build } from 'esbuild';
import { edgeFunctionFile, originsFunctionFile, packageRoot } from '../../artifacts.js';

/** CloudFront's limit on a function's code is 10 KB. */
const MAX_BYTES = 10_000;

/** The parts of ES 2015 that CloudFront's runtime lacks. esbuild rewrites some of them, and fails on the rest. */
const UNSUPPORTED = ['for-of', 'destructuring', 'array-spread', 'default-argument', 'class', 'generator'];

/** Shorthand properties are not documented, and CloudFormation's linters take `${name}` for a forgotten `Fn::Sub`. */
const AVOIDED = ['object-extensions', 'template-literal'];

export const buildEdgeFunctions = () =>
  Promise.all([buildEdgeFunction('handler', edgeFunctionFile), buildEdgeFunction('origins', originsFunctionFile)]);

async function buildEdgeFunction(name: string, path: string): Promise<{ path: string; text: string }> {
  const { outputFiles } = await build({
    absWorkingDir: packageRoot,
    entryPoints: [`lambdas/edge/${name}.ts`],
    external: ['cloudfront', 'node:crypto'],
    bundle: true,
    format: 'esm',
    target: 'es2015',
    supported: Object.fromEntries([...UNSUPPORTED, ...AVOIDED].map((feature) => [feature, false])),
    minify: true,
    write: false,
  });
  // CloudFront calls a top-level `handler` and takes no exports. Its modules are loaded as AWS documents it.
  const code = (outputFiles[0]?.text ?? '')
    .replace(/import ([\w$]+) from"cloudfront";/, 'var $1=cf;')
    .replace(/import ([\w$]+) from"node:crypto";/, 'var $1=require("crypto");')
    .replace(/export\{([\w$]+) as handler\};\n$/, '\nfunction handler(event){return $1(event)}\n');
  const text = `import cf from "cloudfront";\n${code}`;
  if (Buffer.byteLength(text) > MAX_BYTES) throw new Error(`The edge function is over ${MAX_BYTES} bytes.`);
  return { path, text };
}
