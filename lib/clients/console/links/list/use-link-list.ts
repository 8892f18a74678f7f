import { noop } from '@tanstack/preact-query';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import type { LinkFilter } from '../../../sdk/api-client.js';
import { matchesFilter } from '../../../sdk/link-filter.js';
import { linkQuery, pickNewer } from '../../api/queries.js';
import { usePagedList, type PagedList } from '../../loading/use-paged-list.js';
import { useSession } from '../../session/session.js';
import { useStatusChange } from '../use-status-change.js';

/** Far longer than the list's index is expected to lag. */
const LAG_MS = 30_000;

/** The single links that were read or written since `time`, by id. Null stands for one that is gone. */
function useCachedLinks(time: number): Map<unknown, Link | null> {
  const queries = useSession().api.cache.getQueryCache();
  const [, repaint] = useState({});
  useLayoutEffect(() => queries.subscribe(({ type }) => type === 'updated' && repaint({})), [queries]);
  const recent = queries.findAll({ queryKey: ['link'], predicate: ({ state }) => state.dataUpdatedAt >= time });
  return new Map(recent.map(({ queryKey, state }) => [queryKey[1], state.data as Link | null]));
}

/** The links that match, as they will be listed once the list's index has caught up with what this tab knows. */
export function useLinkList(filter: LinkFilter): PagedList<Link> {
  const { api, me } = useSession();
  const list = usePagedList({
    queryKey: ['links', filter],
    async read(page) {
      const { links, next_cursor } = await api.listLinks({ ...filter, ...page });
      return { items: links, next: next_cursor };
    },
    keepPlace: true,
  });
  const cached = useCachedLinks((list.askedAt ?? Infinity) - LAG_MS);
  const matches = (link: Link) => matchesFilter(link, { ...filter, owner: filter.owner ?? me.owner });

  const kept = list.items.flatMap((listed) => {
    const known = cached.get(listed.id);
    const link = pickNewer(known, listed);
    return known !== null && (link === listed || matches(link)) ? link : [];
  });

  const isOrdered = filter.owner !== '*';
  const ids = new Set(list.items.map(({ id }) => id));
  // A link that belongs on a page that has not been loaded yet is not shown until then.
  const isReached = (link: Link) =>
    list.complete || (isOrdered && link.created_at >= (list.items.at(-1)?.created_at ?? ''));
  const missing = [...cached.values()].flatMap((link) =>
    link && !ids.has(link.id) && matches(link) && isReached(link) ? link : [],
  );
  // A fresh list may lack a link because it lags, or because someone has changed the link. Only the link can tell.
  useEffect(() => missing.forEach(({ id }) => void api.cache.query(linkQuery(api, id)).catch(noop)), [list.askedAt]);

  const items = [...missing, ...kept];
  if (isOrdered) items.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  useStatusChange(items, list.reload);
  return { ...list, items };
}
