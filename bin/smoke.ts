import { runSmoke } from '../lib/tools/smoke/smoke.js';

process.exitCode = await runSmoke(process.argv.slice(2), process);
