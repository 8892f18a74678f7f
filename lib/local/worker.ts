import { parentPort, workerData } from 'node:worker_threads';
import type { ThreadRole } from './thread.js';

const thread = workerData as ThreadRole;

if (!parentPort) throw new Error('This is the entry point of a worker thread.');
if (thread.role === 'storage') await (await import('./storage/engines.js')).runEngines(parentPort, thread.folder);
else await (await import('./functions/runtime.js')).runFunction(parentPort, thread);
