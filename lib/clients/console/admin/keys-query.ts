import { queryOptions } from '@tanstack/preact-query';
import type { Key } from '../../../../lambdas/api/types.js';
import { DAY_MS } from '../../../../lambdas/contract/time.js';
import { isActive } from '../../sdk/keys.js';
import type { ConsoleClient } from '../api/client.js';
import { getAnswerTime } from '../loading/polling.js';

const activeThenNewest = (a: Key, b: Key) =>
  Number(isActive(b)) - Number(isActive(a)) || b.created_at.localeCompare(a.created_at);

/** The keys and sessions, loaded again whenever one expires. */
export const keysQuery = (api: ConsoleClient) =>
  queryOptions({
    queryKey: ['keys'],
    queryFn: async () => (await api.listKeys()).keys.toSorted(activeThenNewest),
    // A key that has expired comes back unchanged, and its row must still be drawn again.
    structuralSharing: false,
    refetchInterval: (query) =>
      (query.state.data ?? [])
        .map(({ expires_at }) => Date.parse(expires_at ?? '') - getAnswerTime(query))
        // A timer cannot wait for more than 24 days.
        .reduce((least, wait) => (wait > 0 && wait < least ? wait : least), DAY_MS),
  });

/** A change of keys can also add an owner, leave one without a key, pause webhooks and end shares. */
export function reloadAccess({ cache }: ConsoleClient): void {
  for (const name of ['keys', 'owners', 'webhooks', 'shares']) void cache.invalidateQueries({ queryKey: [name] });
}

/** The row changes at once, and stays changed even if the reload fails. */
export function showRevoked(api: ConsoleClient, id: string): void {
  api.cache.setQueryData(keysQuery(api).queryKey, (keys) =>
    keys?.map((key) => (key.id === id ? { ...key, revoked_at: new Date().toISOString() } : key)),
  );
  reloadAccess(api);
}
