import type { Link, LinkPage } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';

export interface PageQuery {
  readonly limit?: number;
  readonly cursor?: string;
}

/** Every page of a list, each as large as the API allows. */
export async function* paginate<Page extends { next_cursor: string | null }>(
  readPage: (query: PageQuery) => Promise<Page>,
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  do {
    const page = await readPage({ limit: limits.page, cursor });
    yield page;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}

/** The links that match, a page at a time. Empty pages are skipped. */
export async function* paginateLinks<Filter>(
  client: { listLinks(query: Filter & PageQuery): Promise<LinkPage> },
  filter: Filter,
): AsyncGenerator<Link[]> {
  for await (const { links } of paginate((page) => client.listLinks({ ...filter, ...page }))) {
    if (links.length > 0) yield links;
  }
}
