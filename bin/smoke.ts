import { main } from '../lib/tools/smoke/smoke.js';

process.exitCode = await main(process.argv.slice(2));
