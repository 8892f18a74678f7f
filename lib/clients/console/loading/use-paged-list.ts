import { hashKey, useInfiniteQuery, type QueryKey } from '@tanstack/preact-query';
import { useMemo } from 'preact/hooks';
import type { PageQuery } from '../../sdk/api-client.js';
import { loadPlace, usePlace } from './place.js';

const PAGE_SIZE = 25;

/** A search can return any number of empty pages, each costing reads. After this many the viewer must ask again. */
const SHORT_PAGES_AT_ONCE = 10;

interface Page<Item> {
  readonly items: readonly Item[];
  readonly next: string | null;
}

interface Options<Item> {
  readonly queryKey: QueryKey;
  readonly read: (page: PageQuery) => Promise<Page<Item>>;
  readonly pageSize?: number;
  /** For a page's main list: Back and a reload bring back as many rows and the scroll position. */
  readonly keepPlace?: boolean;
}

export interface PagedList<Item> {
  readonly items: readonly Item[];
  /** When the first page was asked for. Undefined until it has arrived. */
  readonly askedAt?: number;
  readonly complete: boolean;
  readonly loading: boolean;
  readonly error: Error | null;
  readonly more: () => void;
  /** Repeats the step that failed. */
  readonly retry: () => void;
  /** Reloads the pages that are shown. The old ones stay until the new ones have arrived. */
  readonly reload: () => void;
}

/** Any page of the API but the last may be short or empty, so several may be needed for `count` items. */
async function readItems<Item>(
  { read, pageSize = PAGE_SIZE }: Options<Item>,
  start: string,
  count: number,
  signal: AbortSignal,
) {
  const askedAt = Date.now();
  const items: Item[] = [];
  let next: string | null = start;
  for (let short = 0; next !== null && items.length < count && short < SHORT_PAGES_AT_ONCE && !signal.aborted;) {
    const page = await read({ limit: pageSize, cursor: next || undefined });
    items.push(...page.items);
    next = page.next;
    if (page.items.length < pageSize) short++;
  }
  return { items, next, askedAt };
}

export function usePagedList<Item>(options: Options<Item>): PagedList<Item> {
  const { queryKey, pageSize = PAGE_SIZE, keepPlace } = options;
  const key = hashKey(queryKey);
  const saved = useMemo(() => (keepPlace ? loadPlace() : undefined), [key]);
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) =>
      readItems(options, pageParam, Math.max(pageSize, pageParam ? 0 : (saved?.count ?? 0)), signal),
    initialPageParam: '',
    getNextPageParam: (page) => page.next,
    // The browser's history says how many rows a visit has. A cached list would reload as many as the last visit had.
    gcTime: 0,
  });
  const items = query.data?.pages.flatMap((page) => page.items);
  usePlace(saved, keepPlace ? items?.length : undefined, [key]);
  const more = () => void query.fetchNextPage({ cancelRefetch: !query.isFetchingNextPage });
  const reload = () => void query.refetch();
  return {
    items: items ?? [],
    askedAt: query.data?.pages[0]?.askedAt,
    complete: items !== undefined && !query.hasNextPage,
    loading: query.isFetching,
    error: query.isFetching ? null : query.error,
    more,
    retry: query.isFetchNextPageError ? more : reload,
    reload,
  };
}
