import { once } from 'node:events';
import { afterAll, beforeAll } from '@jest/globals';
import dynalite from 'dynalite';
import { tables } from '../../lambdas/contract/tables.js';
import { createDynamoClient, Table } from '../../lambdas/core/platform/table.js';
import { storageClient } from '../../lib/local/storage/client.js';
import { provideTable } from '../../lib/local/storage/provision.js';
import { tableDefinition } from '../../lib/local/table-definition.js';

/** An in-memory dynalite for this test file. `fresh()` gives empty tables and the client that they share. */
export function useDatabase() {
  const server = dynalite({ createTableMs: 0 });
  // A test that keeps this thread busy would otherwise find its idle connections closed under it.
  server.keepAliveTimeout = 0;
  let endpoint;
  let made = 0;

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    endpoint = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(async () => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  });

  return {
    async fresh() {
      const client = createDynamoClient({ endpoint, maxAttempts: 1 });
      const database = { client, endpoint };
      const suffix = made++;
      for (const [name, schema] of Object.entries(tables)) {
        await provideTable(storageClient('dynamodb', endpoint), {
          definition: tableDefinition(`${name}-${suffix}`, schema),
        });
        database[name] = new Table(client, `${name}-${suffix}`);
      }
      return database;
    },
  };
}
