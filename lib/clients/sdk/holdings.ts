import type { Link, Webhook } from '../../../lambdas/api/types.js';
import type { ApiClient } from './api-client.js';
import { listAllLinks } from './campaign/selection.js';

/** What an owner has. */
export interface Holdings {
  readonly links: number;
  /** These two are among `links`, and a link can be both. */
  readonly deleted: number;
  readonly blocked: number;
  readonly webhooks: readonly Webhook[];
}

/** Deleted ones included. They come from an index, which may lag. */
export async function listOwnedLinks(client: ApiClient, owner: string): Promise<Link[]> {
  const lists = [await listAllLinks(client, { owner }), await listAllLinks(client, { owner, status: 'deleted' })];
  // A link that is deleted between the two lists is in both.
  return [...new Map(lists.flat().map((link) => [link.id, link])).values()];
}

export async function loadHoldings(client: ApiClient, owner: string): Promise<Holdings> {
  const [links, { webhooks }] = await Promise.all([listOwnedLinks(client, owner), client.listWebhooks(owner)]);
  const count = (status: Link['status']) => links.filter(({ statuses }) => statuses.includes(status)).length;
  return { links: links.length, deleted: count('deleted'), blocked: count('blocked'), webhooks };
}

/** To follow the number of links. */
export function describeLinksDown({ deleted, blocked }: Holdings): string {
  const parts = [deleted && `${deleted} deleted`, blocked && `${blocked} blocked`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}
