import pMap from 'p-map';
import { MAX_CLICK_DELAY_MS } from '../contract/click-log.js';
import type { Click } from '../core/clicks/click.js';
import { groupBy } from '../core/clicks/group-by.js';
import { toUnlockScope } from '../core/clicks/scope.js';
import type { Table } from '../core/platform/table.js';
import { digest } from '../core/platform/tokens.js';

const CONCURRENT_WRITES = 50;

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
  await pMap(
    unlocks,
    async ([code, requests]) => {
      const stored = await table.update<{ first_request: string }>({
        Key: { code, period: 'unlock' },
        UpdateExpression: 'SET first_request = if_not_exists(first_request, :request), #ttl = :ttl',
        ExpressionAttributeNames: { '#ttl': 'ttl' },
        ExpressionAttributeValues: {
          ':request': identify(requests[0]),
          ':ttl': Math.ceil((Date.now() + MAX_CLICK_DELAY_MS) / 1000),
        },
        ReturnValues: 'ALL_NEW',
      });
      for (const click of requests) click.isRepeat ||= identify(click) !== stored?.first_request;
    },
    { concurrency: CONCURRENT_WRITES },
  );
}
