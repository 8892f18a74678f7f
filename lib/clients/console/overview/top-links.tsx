import type { Overview } from '../../../../lambdas/api/types.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { ExternalId } from '../links/marks.js';
import { linkHref, type Query } from '../shell/route.js';
import { Shares } from '../stats/shares.js';

/** Each leads to its link's page, for the same period. */
export function TopLinks({ overview, query }: { overview: Overview; query: Query }) {
  const { days, from, to, interval } = query;
  const rows = overview.top_links.map((link) => ({ ...link, name: describeLinkId(link.id) }));
  if (rows.length === 0) return null;
  return (
    <Shares title="Top links" rows={rows} total={overview.breakdown_total} folded={10}>
      {({ id, name, title, external_id }) => (
        <a class="wrap top-link" href={linkHref(id, { days, from, to, interval })}>
          <bdi class="short-url clip">{name}</bdi>
          <ExternalId id={external_id} />
          {title && <bdi class="clip muted">{title}</bdi>}
        </a>
      )}
    </Shares>
  );
}
