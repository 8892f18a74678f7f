import { runCapacity } from '../lib/tools/capacity/command.js';

process.exitCode = runCapacity(process.argv.slice(2), process);
