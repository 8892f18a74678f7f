import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { useScratch } from '../../support/scratch.js';

/** `bundle(source)` makes a function's plan from its source, and `data()` gives a new temporary path. */
export function useBundles() {
  const data = useScratch();
  return {
    data,
    async bundle(source, more = {}) {
      const folder = data();
      await mkdir(folder);
      await writeFile(path.join(folder, 'index.mjs'), source);
      return { folder, environment: {}, timeoutSeconds: 30, ...more };
    },
  };
}

/** A blueprint with nothing in it but `parts`. */
export const blueprintWith = (parts) => ({
  tables: [],
  streams: [],
  queues: [],
  secrets: {},
  functions: {},
  routes: {},
  schedules: [],
  ...parts,
  distribution: {
    id: 'TEST',
    originHeaders: {},
    errorTtl: {},
    behaviours: [{ pathPattern: '*', forwardedHeaders: 'all', forwardsQuery: true }],
    ...parts.distribution,
  },
});
