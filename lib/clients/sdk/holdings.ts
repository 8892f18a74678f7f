import type { Webhook } from '../../../lambdas/api/types.js';
import type { ApiClient } from './api-client.js';
import { countLinks } from './jobs.js';

/** What an owner has. */
export interface Holdings {
  readonly links: number;
  /** These two are among `links`, and a link can be both. */
  readonly deleted: number;
  readonly blocked: number;
  readonly webhooks: readonly Webhook[];
}

/** Only an admin can load it. */
export async function loadHoldings(client: ApiClient, owner: string, signal?: AbortSignal): Promise<Holdings> {
  const [{ matched, selection }, { webhooks }] = await Promise.all([
    countLinks(client, { action: 'edit', filter: { owner, include_deleted: true }, change: { owner } }, signal),
    client.listWebhooks(owner),
  ]);
  return { links: matched, deleted: selection.deleted, blocked: selection.blocked, webhooks };
}

/** To follow the number of links. */
export function describeLinksDown({ deleted, blocked }: Holdings): string {
  const parts = [deleted && `${deleted} deleted`, blocked && `${blocked} blocked`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}
