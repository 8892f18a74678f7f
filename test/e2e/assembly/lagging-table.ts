import { isDeepStrictEqual } from 'node:util';
import dynalite from 'dynalite';
import { close, listenAsService } from '../../../lib/local/loopback.js';
import { storageClient } from '../../../lib/local/storage/client.js';
import { provideTable } from '../../../lib/local/storage/provision.js';

const scan = async (database, TableName) => (await database('Scan', { TableName, ConsistentRead: true })).Items;

/** A second database, whose tables are what another's were `lagSeconds` ago. Time is a manual clock's. */
export async function startLaggingDatabase() {
  const server = dynalite({ createTableMs: 0 });
  const endpoint = await listenAsService(server);
  const copy = storageClient('dynamodb', endpoint);
  const pending = [];
  return {
    endpoint,
    lagSeconds: 0,
    addTable: (plan) => provideTable(copy, plan),
    /** Notes what the source holds at `time`. */
    async record(source, name, time) {
      pending.push({ name, time, items: await scan(source, name) });
    },
    /** Applies what was noted at least the lag before `time`. */
    async catchUp(time) {
      while (pending[0]?.time <= time - this.lagSeconds * 1000) {
        const { name: TableName, items } = pending.shift();
        const held = await scan(copy, TableName);
        for (const Item of items.filter((item) => !held.some((one) => isDeepStrictEqual(one, item)))) {
          await copy('PutItem', { TableName, Item });
        }
      }
    },
    stop: () => close(server),
  };
}
