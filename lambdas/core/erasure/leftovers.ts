import pMap from 'p-map';
import { CLEARED } from '../abuse/cleared-links.js';
import { REPORTS } from '../abuse/reports.js';
import { LinkId } from '../codes/link-id.js';
import { looksGenerated } from '../codes/styles.js';
import { findHistoryLink } from '../links/history.js';
import type { ItemKey } from '../platform/table.js';
import { removeRecords, type ErasureStores } from './erasure.js';

const CURSOR_KEY = { pk: 'rescan', sk: 'leftovers' };
const ITEMS_PER_READ = 1000;
const READS_PER_RUN = 100;

const findLink = (key: ItemKey): string | undefined =>
  key.pk === REPORTS || key.pk === CLEARED ? key.sk : findHistoryLink(key);

/** TTL removes only generated links. */
const mayBeGenerated = (key: string): boolean => looksGenerated(LinkId.fromKey(key).code);

/**
 * Removes the history and reports of links that TTL has removed. They have no TTL of their own, because restoring or
 * extending a link would have to rewrite them all, and a failure half way would cost a live link its history.
 *
 * Each run continues from where the last one stopped.
 */
export async function removeLeftovers(stores: ErasureStores, hasTime: () => boolean): Promise<void> {
  const { control, links } = stores;
  const removeIfGone = async (key: string) => {
    if (!(await links.get(LinkId.fromKey(key)))) await removeRecords(stores, LinkId.fromKey(key));
  };
  const cursor = await control.get<{ after?: ItemKey }>(CURSOR_KEY);
  const scan = { ProjectionExpression: 'pk, sk', Limit: ITEMS_PER_READ, ExclusiveStartKey: cursor?.after };
  let reads = 0;
  for await (const { items, next } of control.scanPages<ItemKey>(scan)) {
    const keys = new Set(items.flatMap((item) => findLink(item) ?? []).filter(mayBeGenerated));
    await pMap(keys, removeIfGone, { concurrency: 10 });
    await control.put({ ...CURSOR_KEY, after: next });
    if (++reads >= READS_PER_RUN || !hasTime()) return;
  }
}
