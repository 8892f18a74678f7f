import { fork } from 'node:child_process';
import { once } from 'node:events';
import { tables } from '../../lambdas/contract/tables.js';
import { createDynamoClient, Table } from '../../lambdas/core/platform/table.js';
import { storageClient } from '../../lib/local/storage/client.js';
import { provideTable } from '../../lib/local/storage/provision.js';
import { tableDefinition } from '../../lib/local/table-definition.js';
import { removeFolder, scratchFolder } from '../support/folders.js';

/** A process of bare.ts, with its `url`. */
export async function startBare(...args) {
  const child = fork(new URL('bare.ts', import.meta.url), args);
  const [url] = await once(child, 'message');
  return { url, stop: () => child.kill() && once(child, 'exit') };
}

/** Runs `work` with the contract's tables, on disk in a dynalite of their own, and with its endpoint. */
export async function* withBareTables(work) {
  const folder = await scratchFolder();
  const bare = await startBare(folder);
  const client = createDynamoClient({ endpoint: bare.url });
  try {
    for (const [name, schema] of Object.entries(tables)) {
      await provideTable(storageClient('dynamodb', bare.url), { definition: tableDefinition(name, schema) });
    }
    yield* work(Object.fromEntries(Object.keys(tables).map((name) => [name, new Table(client, name)])), bare.url);
  } finally {
    client.destroy();
    await bare.stop();
    await removeFolder(folder);
  }
}
