import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { MessageChannel } from 'node:worker_threads';
import { expect, jest, test } from '@jest/globals';
import { ClassicLevel } from 'classic-level';
import { storageClient } from '../../../lib/local/storage/client.js';
import { runEngines } from '../../../lib/local/storage/engines.js';
import { provideTable } from '../../../lib/local/storage/provision.js';
import { tableDefinition } from '../../../lib/local/table-definition.js';
import { eventually } from '../../support/client.js';
import { useScratch } from '../../support/scratch.js';

const data = useScratch();

test('no read leaves an iterator open, whether it ends at the last item or at its limit', async () => {
  const { port1: parent, port2: thread } = new MessageChannel();
  const running = runEngines(thread, await mkdir(data(), { recursive: true }));
  try {
    const [{ dynamodb }] = await once(parent, 'message');
    const call = storageClient('dynamodb', dynamodb);
    const TableName = 'things';
    const schema = { partitionKey: 'kind', sortKey: 'id', indexes: {} };
    await provideTable(call, { definition: tableDefinition(TableName, schema) });
    for (let id = 0; id < 50; id++)
      await call('PutItem', { TableName, Item: { kind: { S: 'a' }, id: { S: `${id}` } } });

    const opened = jest.spyOn(ClassicLevel.prototype, 'attachResource');
    const closed = jest.spyOn(ClassicLevel.prototype, 'detachResource');
    const query = { KeyConditionExpression: 'kind = :kind', ExpressionAttributeValues: { ':kind': { S: 'a' } } };
    for (const Limit of [undefined, 1]) {
      expect((await call('Query', { TableName, Limit, ...query })).Count).toBe(Limit ?? 50);
      expect((await call('Scan', { TableName, Limit })).Count).toBe(Limit ?? 50);
    }
    await call('ListTables', {});

    const resources = (spy) => new Set(spy.mock.calls.flat());
    const stillOpen = () => [...resources(opened)].filter((resource) => !resources(closed).has(resource)).length;
    expect(resources(opened).size).toBeGreaterThanOrEqual(5);
    await eventually(() => expect(stillOpen()).toBe(0), { timeout: 10_000 });
  } finally {
    parent.postMessage('stop');
    await running;
    parent.close();
  }
});
