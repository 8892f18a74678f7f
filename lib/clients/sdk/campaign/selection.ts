import type { Link } from '../../../../lambdas/api/types.js';
import type { ApiClient, LinkFilter } from '../api-client.js';
import { paginate } from '../paging.js';

/** Every link that matches, each once. */
export async function listAllLinks(client: ApiClient, filter: LinkFilter, signal?: AbortSignal): Promise<Link[]> {
  const found = new Map<string, Link>();
  for await (const { links } of paginate((page) => client.listLinks({ ...filter, ...page }))) {
    signal?.throwIfAborted();
    for (const link of links) found.set(link.id, link);
  }
  return [...found.values()];
}
