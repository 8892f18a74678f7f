import { buildAll } from '../lib/build/build.js';

await buildAll();
