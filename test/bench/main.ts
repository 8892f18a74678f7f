import '../support/offline.js';
import { availableParallelism, cpus } from 'node:os';
import { choosing } from './choosing.js';
import { creates } from './creates.js';
import { folding } from './folding.js';
import { growth } from './growth.js';
import { importing } from './importing.js';
import { loading } from './loading.js';
import { recording } from './recording.js';
import { reporting } from './reporting.js';
import { hot, release, rules, uncached, zipf } from './redirects.js';

const benchmarks = { hot, rules, release, choosing, uncached, zipf, creates, loading, folding, recording, reporting };
/** These take minutes, so they run only when they are named. */
const long = { growth, importing };

const all = { ...benchmarks, ...long };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
if (!names.every((name) => Object.hasOwn(all, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(all).join('] [')}]`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of names) for await (const line of all[name]()) console.log(`${name.padEnd(10)}${line}`);
