// The links that the rescan is about to unblock. The rescan names them here and then reads the blocklist, and the API
// adds a domain and then reads them here. So at least one of the two sees the other, however slow a write is.
import { functions } from '../../contract/functions.js';
import { expireIn } from '../../contract/tables.js';
import { LinkId } from '../codes/link-id.js';
import type { Table } from '../platform/table.js';
import { randomToken } from '../platform/tokens.js';

const UNBLOCKING = 'unblocking';

/** Names the links while `unblock` runs. After a failure they stay named, because a write may still arrive. */
export async function whileUnblocking<Result>(
  control: Table,
  ids: readonly LinkId[],
  unblock: () => Promise<Result>,
): Promise<Result> {
  if (ids.length === 0) return unblock();
  const key = { pk: UNBLOCKING, sk: randomToken() };
  const ttl = expireIn(2 * functions.rescan.timeoutSeconds);
  await control.put({ ...key, codes: ids.map((id) => id.key), ttl });
  const result = await unblock();
  await control.delete(key);
  return result;
}

export async function listPendingUnblocks(control: Table): Promise<LinkId[]> {
  const items = await control.list<{ codes: string[] }>(UNBLOCKING);
  return [...new Set(items.flatMap(({ codes }) => codes))].map((key) => LinkId.fromKey(key));
}
