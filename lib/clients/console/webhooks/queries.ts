import { queryOptions } from '@tanstack/preact-query';
import type { Me, Webhook } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import type { ConsoleClient } from '../api/client.js';
import { choosePollWait } from '../loading/polling.js';

const POLL_MS = 30_000;
const queryKey = ['webhooks'];

/** All that `me` may see. They are polled, because a delivery can change a status at any time. */
export const webhooksQuery = (api: ConsoleClient, me: Me) =>
  queryOptions({
    queryKey,
    queryFn: async () => (await api.listWebhooks(can(me, 'manageWebhooks') ? '*' : undefined)).webhooks,
    refetchInterval: (query) => choosePollWait(query, POLL_MS),
  });

/** Each reading of a log also reloads the webhooks, so that no status is older than the attempts below it. */
export const deliveriesQuery = (api: ConsoleClient, id: string) =>
  queryOptions({
    queryKey: ['deliveries', id],
    async queryFn({ client }) {
      const { deliveries } = await api.listDeliveries(id);
      await client.invalidateQueries({ queryKey });
      return deliveries;
    },
    refetchInterval: (query) => choosePollWait(query, POLL_MS),
    gcTime: 0,
  });

/** Shows a change that the service has confirmed, even if the reload fails. Without `now`, the webhook is gone. */
export function replaceWebhook({ cache }: ConsoleClient, id: string, ...now: Webhook[]): void {
  cache.setQueryData<Webhook[]>(queryKey, (old) => old && [...old.filter((each) => each.id !== id), ...now]);
  void cache.invalidateQueries({ queryKey });
}
