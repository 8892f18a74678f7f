import { ListTablesCommand } from '@aws-sdk/client-dynamodb';
import { KeyStore } from '../../lambdas/core/access/keys.js';
import { createDynamoClient, Table } from '../../lambdas/core/platform/table.js';

/** Stores the session that a sign-in would end in, without a provider. It needs `startWatchedService`. */
export async function storeSession(service, fields) {
  const client = createDynamoClient({ endpoint: service.endpoints.dynamodb });
  const { TableNames } = await client.send(new ListTablesCommand());
  const control = new Table(
    client,
    TableNames.find((name) => /control/i.test(name)),
  );
  const expires_at = new Date(Date.now() + 3_600_000).toISOString();
  const { key, stored } = await new KeyStore(control).issue({ role: 'author', kind: 'session', expires_at, ...fields });
  client.destroy();
  return { key, id: stored.id };
}
