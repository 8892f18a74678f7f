import { AliasRules } from '../../../../lambdas/core/codes/alias.js';
import { Counter } from '../../../../lambdas/core/codes/counter.js';
import { CodeGenerator } from '../../../../lambdas/core/codes/generator.js';
import { CodeAllocator } from '../../../../lambdas/core/links/allocator.js';
import { LinkCreator } from '../../../../lambdas/core/links/creator.js';
import { ExternalIds } from '../../../../lambdas/core/links/external-ids.js';
import { History } from '../../../../lambdas/core/links/history.js';
import { queuePurges } from '../../../../lambdas/core/links/purges.js';
import { LinkStore } from '../../../../lambdas/core/links/store.js';
import { watch } from '../../../support/faults.js';
import { id } from '../../../support/link-id.js';

export const ANN = { keyId: 'k1', owner: 'ann', role: 'author' };
export const ADMIN = { keyId: 'root', owner: 'admin', role: 'admin' };
export const URL = 'https://example.com/';

/** The link services on empty tables. `instance()` is one more function instance on the same tables. */
export async function linkServices(database) {
  const { client, links: table, control } = await database.fresh();
  const history = new History(control);
  const counter = new Counter(control);
  const aliases = new AliasRules([]);
  const purged = [];
  const purges = { send: async (message, delay) => void purged.push({ ...message, delay }) };
  const links = new LinkStore(table, history, 400, (writes) => queuePurges(purges, writes));
  const externalIds = new ExternalIds(control, links);
  const instance = (generator = new CodeGenerator(counter, aliases.isReserved)) =>
    new LinkCreator(links, control, new CodeAllocator(links, control, externalIds, { generator, counter, aliases }));
  return {
    ...{ client, table, control, history, links, counter, purges, purged, instance },
    watcher: watch(client),
    items: async () => (await table.scan({ ConsistentRead: true })).items,
    put: (code, fields = {}) =>
      links.insert({ url: URL, owner: 'ann', ...fields }, { id: id(code), token: `t-${code}` }, ANN),
  };
}
