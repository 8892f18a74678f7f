// Stats across links, also for a tag that is too large for one request.
import type { Overview } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import { addUpTagPages } from '../../../lambdas/contract/tag-report.js';
import type { ApiClient, OverviewFilter } from './api-client.js';
import { loadAllPages } from './paging.js';

/** A tag's report, with all of its links. `onPage` is told how many links each page had. */
export async function loadTagReport(client: ApiClient, filter: OverviewFilter, onPage?: (links: number) => void) {
  const pages = await loadAllPages(async ({ cursor }) => {
    const page = await client.getOverview({ page_size: String(limits.statsTagPage), ...filter, cursor });
    onPage?.(page.links?.length ?? 0);
    return page;
  });
  const { next_cursor, ...report } = addUpTagPages(pages);
  return report;
}

export const loadOverview = (client: ApiClient, filter: OverviewFilter): Promise<Overview> =>
  filter.tag === undefined ? client.getOverview(filter) : loadTagReport(client, filter);
