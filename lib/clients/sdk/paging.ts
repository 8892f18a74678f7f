import type { Link, LinkPage } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';

export interface PageQuery {
  readonly limit?: number;
  readonly cursor?: string;
}

export interface Page {
  readonly next_cursor?: string | null;
}

/** Every page of a list, each as large as the API allows. */
export async function* paginate<List extends Page>(readPage: (query: PageQuery) => Promise<List>) {
  let cursor: string | undefined;
  do {
    const page = await readPage({ limit: limits.page, cursor });
    yield page;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}

export async function loadAllPages<List extends Page>(readPage: (query: PageQuery) => Promise<List>) {
  const pages: List[] = [];
  for await (const page of paginate(readPage)) pages.push(page);
  // Even an empty list has a page.
  return pages as [List, ...List[]];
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
