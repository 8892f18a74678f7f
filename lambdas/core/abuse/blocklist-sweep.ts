import pMap from 'p-map';
import { functions } from '../../contract/functions.js';
import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import type { RescanMessage } from '../../contract/messages.js';
import { isLink, type Link, type LinkItem } from '../links/link.js';
import type { Purges } from '../links/purges.js';
import type { LinkStore } from '../links/store.js';
import type { Queue } from '../platform/queue.js';
import type { Table } from '../platform/table.js';
import type { Blocklist } from './blocklist.js';
import { checkBlocklist, recordThreat } from './threats.js';

export interface SweepDependencies {
  readonly table: Table;
  readonly links: LinkStore;
  readonly blocklist: Blocklist;
  readonly purges: Purges;
}

const ITEMS_PER_READ = 1000;
const REDELIVERY_WINDOW_MS = 6 * 3_600_000;

/** One pass at once, and one for the links that API instances with the old list were still letting in. */
export async function requestSweeps(rescans: Queue<RescanMessage>): Promise<void> {
  await rescans.send({ job: 'blocklist' });
  await rescans.send({ job: 'blocklist' }, ACCESS_CACHE_SECONDS + functions.api.timeoutSeconds);
}

/** The links after the code `after`, in the table's order, and where the next read starts. */
export async function scanLinks(table: Table, after?: string): Promise<{ page: Link[]; next?: string }> {
  const { items, next } = await table.scan<LinkItem>({
    ConsistentRead: true,
    Limit: ITEMS_PER_READ,
    ExclusiveStartKey: after === undefined ? undefined : { code: after },
  });
  return { page: items.filter(isLink), next: next?.code };
}

/**
 * Blocks the links that the blocklist covers, and brings back those that it no longer does. Gives the code to go on
 * after if time runs out.
 *
 * @param options.repeated An earlier attempt may have blocked links and failed before it asked for their purge.
 */
export async function sweepBlocklist(
  { table, links, blocklist, purges }: SweepDependencies,
  options: { after?: string; repeated: boolean; hasTime: () => boolean },
): Promise<string | undefined> {
  let after = options.after;
  do {
    const [domains, { page, next }] = await Promise.all([blocklist.domains(), scanLinks(table, after)]);
    const needsPurge = async (link: Link): Promise<boolean> => {
      const threat = checkBlocklist(link, domains);
      if (threat !== link.threat) return (await recordThreat(links, link, threat)) && threat !== undefined;
      const age = Date.now() - Date.parse(link.last_change.at);
      return options.repeated && threat !== undefined && age < REDELIVERY_WINDOW_MS;
    };
    const codes = await pMap(page, async (link) => ((await needsPurge(link)) ? [link.code] : []), { concurrency: 20 });
    await purges.request(codes.flat(), { takedown: true });
    after = next;
  } while (after !== undefined && options.hasTime());
  return after;
}
