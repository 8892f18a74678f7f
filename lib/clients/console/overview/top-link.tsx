import type { TopLink } from '../../../../lambdas/contract/stats-report.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { ExternalId } from '../links/marks.js';
import { linkHref, type Query } from '../shell/route.js';
import { parseFilters } from '../stats/filters.js';

/** It leads to the link's page for the same period and filters, unless the viewer can no longer open that page. */
export function TopLinkName({ link: { id, title, external_id, state }, query }: { link: TopLink; query: Query }) {
  const { days, from, to, interval } = query;
  const name = describeLinkId(id);
  if (state === 'handed_over' || state === 'removed') return <bdi class="clip">{name}</bdi>;
  return (
    <a class="wrap top-link" href={linkHref(id, { days, from, to, interval, ...parseFilters(query) })}>
      <bdi class="short-url clip">{name}</bdi>
      <ExternalId id={external_id} />
      {title && <bdi class="clip muted">{title}</bdi>}
    </a>
  );
}
