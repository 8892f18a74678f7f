import type { Webhook } from '../../../lambdas/api/types.js';
import type { ApiClient } from './api-client.js';
import { countLinks } from './jobs.js';
import { pluralise } from './text.js';

/** What an owner has. */
export interface Holdings {
  readonly links: number;
  /** These two are among `links`, and a link can be both. */
  readonly deleted: number;
  readonly blocked: number;
  readonly webhooks: readonly Webhook[];
  /** How many shared reports. */
  readonly shares: number;
}

/** Only an admin can load it. */
export async function loadHoldings(client: ApiClient, owner: string, signal?: AbortSignal): Promise<Holdings> {
  const [{ matched, selection }, { webhooks }, { shares }] = await Promise.all([
    countLinks(client, { action: 'edit', filter: { owner, include_deleted: true }, change: { owner } }, signal),
    client.listWebhooks(owner),
    client.listShares(owner),
  ]);
  return { links: matched, deleted: selection.deleted, blocked: selection.blocked, webhooks, shares: shares.length };
}

/** To follow the number of links. */
export function describeLinksDown({ deleted, blocked }: Holdings): string {
  const parts = [deleted && `${deleted} deleted`, blocked && `${blocked} blocked`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

/** What a handover of all the links does to the owner's shares. */
export const describeShares = ({ shares }: Holdings): string[] =>
  shares > 0
    ? [`${pluralise(shares, 'shared report')} will stop showing these links. The new owner can share them again.`]
    : [];
