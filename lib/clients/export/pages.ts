import type { Link } from '../../../lambdas/api/types.js';
import type { ApiClient, LinkFilter } from '../sdk/api-client.js';
import { paginateLinks } from '../sdk/paging.js';

const UNAVAILABLE = { isRateLimit: false, message: 'The service cannot read click counts, which an export needs.' };

/** Gives, for one link, something that waits before another try or throws. */
type CreateRetries = () => { wait: (error: typeof UNAVAILABLE) => Promise<void> };

const noRetries: CreateRetries = () => ({ wait: ({ message }) => Promise.reject(new Error(message)) });

/** The links that match, a page at a time, with their true counts. A link that is erased meanwhile may be left out. */
export async function* paginateExport(
  client: ApiClient,
  filter: LinkFilter,
  createRetries = noRetries,
): AsyncGenerator<Link[]> {
  async function loadWithClicks(id: string): Promise<Link | undefined> {
    const retries = createRetries();
    for (;;) {
      const link = await client.findLink(id);
      if (!link?.clicks_unavailable) return link;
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
