import type { Link } from '../../../lambdas/api/types.js';
import type { ApiClient, LinkFilter } from '../sdk/api-client.js';
import type { RetryingClient } from '../sdk/batches.js';
import { paginateLinks } from '../sdk/paging.js';

const UNAVAILABLE = { isRateLimit: false, message: 'The service cannot read click counts, which an export needs.' };

/** A client that does not retry fails at once where a count cannot be read. */
type Client = ApiClient & Partial<RetryingClient>;

/** The links that match, a page at a time, with their true counts. A link that is erased meanwhile may be left out. */
export async function* paginateExport(client: Client, filter: LinkFilter): AsyncGenerator<Link[]> {
  async function loadWithClicks(id: string): Promise<Link | undefined> {
    const retries = client.createRetryBudget?.();
    for (;;) {
      const link = await client.findLink(id);
      if (!link?.clicks_unavailable) return link;
      if (!retries) throw new Error(UNAVAILABLE.message);
      await retries.wait(UNAVAILABLE);
    }
  }

  for await (const page of paginateLinks(client, filter)) {
    const counted: Link[] = [];
    // One at a time, to spare a table that may be throttled.
    for (const { clicks_unavailable, ...link } of page) {
      const counts = clicks_unavailable ? await loadWithClicks(link.id) : link;
      if (counts) counted.push({ ...link, clicks: counts.clicks, last_clicked_at: counts.last_clicked_at });
    }
    yield counted;
  }
}
