import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import { partitionQuery } from '../platform/partition.js';
import type { ItemKey, Table } from '../platform/table.js';
import type { Change, Link, LinkState } from './link.js';

export type HistoryEntry = Change & { readonly version: number };

const STATE_FIELDS = Object.keys({
  url: true,
  owner: true,
  title: true,
  tags: true,
  redirect_status: true,
  forward_query: true,
  expires_at: true,
  disabled: true,
  deleted_at: true,
  moderation: true,
  threat: true,
} satisfies Record<keyof LinkState, true>) as (keyof LinkState)[];

export function diffStates(before: Partial<LinkState>, after: LinkState): NonNullable<Change['changes']> {
  return Object.fromEntries(
    STATE_FIELDS.filter((name) => !isDeepStrictEqual(before[name], after[name])).map((name) => [
      name,
      { from: before[name] ?? null, to: after[name] ?? null },
    ]),
  );
}

/** A new link's row does not repeat its fields as changes, which would double its size. */
const toLatestEntry = (link: Link): HistoryEntry => ({
  changes: diffStates({}, link),
  ...link.last_change,
  version: link.version,
});

const toPartitionKey = (code: string): string => `history#${code}`;
const toItemKey = (code: string, version: number): ItemKey => ({
  pk: toPartitionKey(code),
  sk: String(version).padStart(10, '0'),
});

/** Every change of a link but the last, which is on the link itself. */
export class History {
  constructor(private readonly control: Table) {}

  /** Call this before the link changes again. Doing it twice writes the same item. */
  async archiveLastChange(link: Link): Promise<void> {
    await this.control.put({ ...toItemKey(link.code, link.version), ...toLatestEntry(link) });
  }

  getEntry(code: string, version: number): Promise<HistoryEntry | undefined> {
    return this.control.get<HistoryEntry>(toItemKey(code, version));
  }

  /** Up to `limit` changes below version `before`, newest first. */
  async page(link: Link, limit: number, before = Infinity): Promise<HistoryEntry[]> {
    const { items } = await this.control.query<HistoryEntry>({
      ...partitionQuery(toPartitionKey(link.code)),
      ExclusiveStartKey: toItemKey(link.code, Math.min(before, link.version)),
      ScanIndexForward: false,
      Limit: limit,
    });
    return (before > link.version ? [toLatestEntry(link), ...items] : items).slice(0, limit);
  }

  async erase(code: string): Promise<void> {
    const keys = await this.control.queryAll<ItemKey>({
      ...partitionQuery(toPartitionKey(code)),
      ProjectionExpression: 'pk, sk',
    });
    await pMap(keys, (key) => this.control.delete(key), { concurrency: 10 });
  }
}
