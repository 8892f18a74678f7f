import { ListTablesCommand } from '@aws-sdk/client-dynamodb';
import { KeyStore } from '../../lambdas/core/access/keys.js';
import { expr } from '../../lambdas/core/platform/expression.js';
import { createDynamoClient, Table } from '../../lambdas/core/platform/table.js';
import { toWebhookKey } from '../../lambdas/core/webhooks/webhook.js';

/** Settings under which the people of example.com are authors of `sales`. Nothing asks this provider. */
export const WITH_SALES_TEAM = {
  env: {
    SHORTLINK_OIDC: JSON.stringify({
      ...{ issuer: 'http://localhost:1', clientId: 'unused', clientSecret: 'unused' },
      access: [{ emailDomain: 'example.com', owner: 'sales', role: 'author' }],
    }),
  },
};

/** Runs `use` on the control table. It needs `startWatchedService`. */
async function withControl(service, use) {
  const client = createDynamoClient({ endpoint: service.endpoints.dynamodb });
  const { TableNames } = await client.send(new ListTablesCommand());
  const control = new Table(
    client,
    TableNames.find((name) => /control/i.test(name)),
  );
  return use(control).finally(() => client.destroy());
}

/** Stores the session that a sign-in would end in, without a provider. */
export async function storeSession(service, fields) {
  const session = { role: 'author', kind: 'session', expires_at: new Date(Date.now() + 3_600_000).toISOString() };
  const { key, stored } = await withControl(service, (control) =>
    new KeyStore(control).issue({ ...session, ...fields }),
  );
  return { key, id: stored.id };
}

/** Makes a webhook like one from format 2, which does not say who made it. */
export const forgetCreator = (service, { id }) =>
  withControl(service, (control) => control.update(toWebhookKey(id), expr`REMOVE created_by, url_set_by`));
