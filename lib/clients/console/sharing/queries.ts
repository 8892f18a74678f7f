import { queryOptions } from '@tanstack/preact-query';
import type { Me, Share } from '../../../../lambdas/api/types.js';
import { listVisibleShares } from '../../sdk/shares.js';
import type { ConsoleClient } from '../api/client.js';

const queryKey = ['shares'];

export const sharesQuery = (api: ConsoleClient, me: Me) =>
  queryOptions({ queryKey, queryFn: () => listVisibleShares(api, me) });

/** Shows a change that the service has confirmed, even if the reload fails. Without `now`, the share has ended. */
export function replaceShare({ cache }: ConsoleClient, id: string, ...now: Share[]): void {
  cache.setQueryData<Share[]>(queryKey, (old) => old && [...now, ...old.filter((each) => each.id !== id)]);
  void cache.invalidateQueries({ queryKey });
}
