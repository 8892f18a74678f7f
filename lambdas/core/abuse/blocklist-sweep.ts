import { functions } from '../../contract/functions.js';
import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import type { RescanMessage } from '../../contract/messages.js';
import { isLink, type Link, type LinkItem } from '../links/link.js';
import type { LinkStore } from '../links/store.js';
import type { Queue } from '../platform/queue.js';
import type { Table } from '../platform/table.js';
import type { Blocklist } from './blocklist.js';
import { checkBlocklist, recordThreats } from './threats.js';

export interface SweepDependencies {
  readonly table: Table;
  readonly links: LinkStore;
  readonly blocklist: Blocklist;
}

const ITEMS_PER_READ = 1000;
const REDELIVERY_WINDOW_MS = 6 * 3_600_000;

/** Queues one pass now, and a second for links created meanwhile by API instances that still had the old list. */
export async function requestSweeps(rescans: Queue<RescanMessage>): Promise<void> {
  await rescans.send({ job: 'blocklist' });
  await rescans.send({ job: 'blocklist' }, ACCESS_CACHE_SECONDS + functions.api.timeoutSeconds);
}

/** Reads one page of links after the key `after`, in the table's order. `next` is where the following page starts. */
export async function scanLinks(table: Table, after?: string): Promise<{ page: Link[]; next?: string }> {
  const { items, next } = await table.scan<LinkItem>({
    ConsistentRead: true,
    Limit: ITEMS_PER_READ,
    ExclusiveStartKey: after === undefined ? undefined : { code: after },
  });
  return { page: items.filter(isLink), next: next?.code };
}

/**
 * Blocks the links that the blocklist covers, and unblocks those that it no longer does. If time runs out, returns the
 * key to continue after.
 *
 * @param options.repeated An earlier delivery may have blocked links and failed before it queued their purge. Links
 * that were blocked recently are then recorded again, which changes nothing but queues the purge.
 */
export async function sweepBlocklist(
  { table, links, blocklist }: SweepDependencies,
  options: { after?: string; repeated: boolean; hasTime: () => boolean },
): Promise<string | undefined> {
  const mayLackPurge = (link: Link): boolean =>
    options.repeated &&
    link.threat !== undefined &&
    Date.now() - Date.parse(link.last_change.at) < REDELIVERY_WINDOW_MS;
  let after = options.after;
  do {
    const [domains, { page, next }] = await Promise.all([blocklist.domains(), scanLinks(table, after)]);
    const findings = page
      .map((checked) => ({ checked, threat: checkBlocklist(checked, domains) }))
      .filter(({ checked, threat }) => threat !== checked.threat || mayLackPurge(checked));
    await recordThreats(links, findings);
    after = next;
  } while (after !== undefined && options.hasTime());
  return after;
}
