import { OWNER_INDEX } from '../../contract/tables.js';
import type { ItemKey, Table } from '../platform/table.js';
import type { Link } from './link.js';

/** Each read finds at least one more owner. */
const MAX_OWNER_READS = 200;
const LINKS_PER_OWNER_READ = 10;
/** Sorts after every `created_at`. */
const AFTER_ALL_TIMES = '~';

/**
 * The owners that have a link, a deleted one included. A scan of the index meets each owner's links together, so each
 * read starts after the last owner's, and the cost grows with the owners and not with their links.
 */
export async function findLinkOwners(
  table: Table,
  maxReads = MAX_OWNER_READS,
): Promise<{ owners: ReadonlySet<string>; complete: boolean }> {
  const owners = new Set<string>();
  let after: ItemKey | undefined;
  for (let reads = 0; reads < maxReads; reads++) {
    const { items, next } = await table.scan<Pick<Link, 'owner'>>({
      IndexName: OWNER_INDEX,
      ProjectionExpression: '#owner',
      ExpressionAttributeNames: { '#owner': 'owner' },
      Limit: LINKS_PER_OWNER_READ,
      ExclusiveStartKey: after,
    });
    for (const { owner } of items) owners.add(owner);
    if (!next) return { owners, complete: true };
    after = { ...next, created_at: AFTER_ALL_TIMES };
  }
  return { owners, complete: false };
}
