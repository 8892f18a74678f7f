import type { Link } from '../../lambdas/api/types.js';
import type { NodeClient } from '../client/node/node-client.js';

const UNAVAILABLE = { isRateLimit: false, message: 'The service cannot read click counts, which an export needs.' };

/** The links with their true counts. A missing count is waited for as a 503 is. A link erased meanwhile is left out. */
export async function fillInClicks(client: NodeClient, links: readonly Link[]): Promise<Link[]> {
  const counted: Link[] = [];
  // One at a time, to spare a table that may be throttled.
  for (const { clicks_unavailable, ...link } of links) {
    const counts = clicks_unavailable ? await loadWithClicks(client, link.id) : link;
    if (counts) counted.push({ ...link, clicks: counts.clicks, last_clicked_at: counts.last_clicked_at });
  }
  return counted;
}

async function loadWithClicks(client: NodeClient, id: string): Promise<Link | undefined> {
  const retries = client.createRetryBudget();
  for (;;) {
    const link = await client.findLink(id);
    if (!link?.clicks_unavailable) return link;
    await retries.wait(UNAVAILABLE);
  }
}
