import { can } from '../../../lambdas/contract/permissions.js';
import { Button } from '../controls/button.js';
import { useDialog } from '../controls/use-dialog.js';
import { Empty, ListEnd } from '../loading/states.js';
import { usePages } from '../loading/use-pages.js';
import { useSession } from '../session/session.js';
import { href, type Query } from '../shell/route.js';
import { FilterBar } from './filter-bar.js';
import { withRecent } from './filter.js';
import { LinkRow } from './link-row.js';
import { useRecent } from './use-recent.js';
import { useStatusChange } from './use-status-change.js';

export function LinkList({ query, everyone }: { query: Query; everyone: boolean }) {
  const { api, me } = useSession();
  const recent = useRecent();
  const [dialog, open] = useDialog();
  const { q, tag, status, domain } = query;
  const owner = everyone ? query.owner || '*' : undefined;
  const path = everyone ? '/everyone' : '/';

  const pages = usePages(
    async (page) => {
      const asked = Date.now();
      const { links, next_cursor } = await api.listLinks({ q, tag, status, domain, owner, ...page });
      if (!page.cursor) recent.settle(asked);
      return [links, next_cursor];
    },
    [q, tag, status, domain, owner],
  );
  const links = withRecent(pages.items, pages.complete, recent, { q, tag, status, domain, owner: owner ?? me.owner });
  useStatusChange(links, pages.reload);
  const narrowed = (changes: Query) => href(path, { ...query, ...changes });

  return (
    <section class="card" aria-label="List of links">
      <FilterBar query={query} everyone={everyone}>
        <Button icon="refresh" label="Refresh" subject="the list" busy={pages.loading} onClick={pages.reload} />
      </FilterBar>
      <ul class="rows">
        {links.map((link) => (
          <LinkRow key={link.id} link={link} showOwner={everyone} narrowed={narrowed} open={open} />
        ))}
      </ul>
      <ListEnd pages={pages} shown={links.length}>
        {[q, tag, status, domain, query.owner].some(Boolean) ? (
          <Empty icon="search" title="No links match">
            Try other words, or <a href={href(path)}>clear the filters</a>.
          </Empty>
        ) : !can(me, 'assign', me) ? (
          <Empty icon="link" title="No links yet">
            Links appear here as your team makes them.
          </Empty>
        ) : (
          <Empty icon="link" title="No links yet">
            {everyone ? 'Links appear here as people make them.' : 'Paste a URL above to make your first.'} To bring
            links from another shortener, run <code>shortlink import</code>.
          </Empty>
        )}
      </ListEnd>
      {dialog}
    </section>
  );
}
