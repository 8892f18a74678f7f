import { packageRoot } from '../../lib/artifacts.js';
import { createClient } from './client.js';
import { spawnServe } from './spawn-serve.js';

/** `shortlink serve` as a process (see `spawnServe`), and a client. */
export async function startServeProcess(options) {
  const service = await spawnServe({ ...options, root: options?.root ?? packageRoot });
  return Object.assign(service, createClient(service));
}
