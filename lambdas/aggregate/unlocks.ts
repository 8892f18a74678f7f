import pMap from 'p-map';
import { MAX_CLICK_DELAY_MS } from '../contract/click-log.js';
import { expireIn } from '../contract/tables.js';
import type { Click } from '../core/clicks/click.js';
import { groupBy } from '../core/clicks/group-by.js';
import { toUnlockScope } from '../core/clicks/scope.js';
import { expr } from '../core/platform/expression.js';
import type { Table } from '../core/platform/table.js';
import { digest } from '../core/platform/tokens.js';

const CONCURRENT_WRITES = 50;

interface UnlockItem {
  readonly first_request: string;
}

const identify = ({ requestId, position }: Click): string => requestId || position.sequence;

/**
 * A browser may follow one unlock many times, and nobody knows beforehand which of its requests will arrive. So the
 * first that any shard sees is stored, and the others are marked as repeats. A redelivery finds the same first one.
 */
export async function markRepeatedUnlocks(table: Table, clicks: readonly Click[]): Promise<void> {
  const unlocks = groupBy(
    clicks.filter(({ unlockId }) => unlockId !== undefined),
    ({ key, unlockId, isBot }) => toUnlockScope(digest(key, unlockId, isBot)),
  );
  async function mark([code, requests]: [string, [Click, ...Click[]]]): Promise<void> {
    const first = expr`first_request = if_not_exists(first_request, ${identify(requests[0])})`;
    const change = expr`SET ${first}, #ttl = ${expireIn(MAX_CLICK_DELAY_MS / 1000)}`;
    const stored = await table.update<UnlockItem>({ code, period: 'unlock' }, change, { returns: 'ALL_NEW' });
    for (const click of requests) click.isRepeat ||= identify(click) !== stored?.first_request;
  }
  await pMap(unlocks, mark, { concurrency: CONCURRENT_WRITES });
}
