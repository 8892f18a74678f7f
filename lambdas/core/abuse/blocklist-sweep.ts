import pMap from 'p-map';
import { getEdgeCacheTtl, MAX_EDGE_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { isLink, type Link, type LinkItem } from '../links/link.js';
import type { Table } from '../platform/table.js';
import type { AbuseStores } from './stores.js';
import { checkBlocklist, isBlocklisted, recordThreats } from './threats.js';

/** Few, because the request that blocks their domain again has to change each of them. */
const UNBLOCKS_AT_ONCE = 20;
const ITEMS_PER_READ = 1000;
/** The longest that the edge can keep a copy. It may have been cached before `edgeCacheSeconds` was lowered. */
const CACHED_MS = getEdgeCacheTtl(MAX_EDGE_CACHE_SECONDS).max * 1000;

/** A page of the links after the key `after`, in the table's order. `next` is where the following page starts. */
export async function scanLinks(table: Table, after?: string): Promise<{ page: Link[]; next?: string }> {
  const { items, next } = await table.scan<LinkItem>({
    ConsistentRead: true,
    Limit: ITEMS_PER_READ,
    ExclusiveStartKey: after === undefined ? undefined : { code: after },
  });
  return { page: items.filter(isLink), next: next?.code };
}

const isRecentlyBlocked = (link: Link): boolean =>
  link.threat !== undefined && Date.now() - Date.parse(link.last_change.at) < CACHED_MS;

/**
 * Blocks those of `page` that the blocklist covers, and unblocks those that it no longer does. The list is read after
 * the links and again after each group of writes, and blocks come first. So a change to the list never waits for a page.
 *
 * @param repeated An earlier attempt may have blocked links and failed before it queued their purge. Links that were
 * blocked recently are then recorded again, which changes nothing but queues the purge.
 */
export async function applyBlocklist(stores: AbuseStores, page: readonly Link[], repeated = false): Promise<void> {
  if (page.length === 0) return;
  const domains = await stores.blocklist.currentDomains();
  const findings = page
    .map((checked) => ({ checked, threat: checkBlocklist(checked, domains) }))
    .filter(({ checked, threat }) => threat !== checked.threat || (repeated && isRecentlyBlocked(checked)));
  const blocks = findings.filter(({ threat }) => threat);
  const group = blocks.length > 0 ? blocks : findings.slice(0, UNBLOCKS_AT_ONCE);
  if (group.length > 0) {
    const handled = new Set(group.map(({ checked }) => checked));
    const stored = await recordThreats(stores, group);
    return applyBlocklist(stores, [...page.filter((link) => !handled.has(link)), ...stored]);
  }

  // Earlier releases cleared links without noting them.
  const leftUp = page.filter((link) => link.moderation === 'clear' && isBlocklisted(link, domains));
  await pMap(leftUp, (link) => stores.cleared.add(link), { concurrency: 10 });
}
