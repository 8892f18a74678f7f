import { buildAll } from '../lib/tools/build/build.js';

await buildAll();
