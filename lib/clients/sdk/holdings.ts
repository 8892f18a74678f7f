import type { Link, Webhook } from '../../../lambdas/api/types.js';
import type { ApiClient } from './api-client.js';
import { isBlocked } from './link-status.js';
import { paginateLinks } from './paging.js';

/** What an owner has. */
export interface Holdings {
  readonly links: number;
  /** These two are among `links`, and a link can be both. */
  readonly deleted: number;
  readonly blocked: number;
  readonly webhooks: readonly Webhook[];
}

type OwnedLink = Pick<Link, 'status' | 'blocked'>;

/** By id, deleted ones included. It comes from an index, which may lag. */
export async function listOwnedLinks(client: ApiClient, owner: string): Promise<Map<string, OwnedLink>> {
  const found = new Map<string, OwnedLink>();
  for (const filter of [{ owner }, { owner, status: 'deleted' }]) {
    for await (const links of paginateLinks(client, filter)) {
      for (const { id, status, blocked } of links) found.set(id, { status, blocked });
    }
  }
  return found;
}

export async function loadHoldings(client: ApiClient, owner: string): Promise<Holdings> {
  const [owned, { webhooks }] = await Promise.all([listOwnedLinks(client, owner), client.listWebhooks(owner)]);
  const links = [...owned.values()];
  const deleted = links.filter(({ status }) => status === 'deleted').length;
  return { links: links.length, deleted, blocked: links.filter(isBlocked).length, webhooks };
}

/** To follow the number of links. */
export function describeLinksDown({ deleted, blocked }: Holdings): string {
  const parts = [deleted && `${deleted} deleted`, blocked && `${blocked} blocked`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}
