import type { Link } from '../../../lambdas/api/types.js';
import { createSearch } from '../../../lambdas/contract/search.js';
import { listStatuses } from '../../client/link-status.js';
import type { RecentWrites } from '../api/recent-writes.js';

export interface Filter {
  readonly q?: string;
  readonly tag?: string;
  readonly status?: string;
  readonly domain?: string;
  /** `*` is everyone. */
  readonly owner: string;
}

/** The API's rule for a list, applied here only to what this tab wrote. */
function matches(link: Link, { q, tag, status, domain, owner }: Filter): boolean {
  return (
    (owner === '*' || link.owner === owner) &&
    (status ? listStatuses(link).some((each) => each === status) : link.status !== 'deleted') &&
    (!domain || link.domain === domain) &&
    createSearch({ q, tag })(link)
  );
}

/** The pages read so far, as they will be once the list has caught up with `recent`. */
export function withRecent(listed: readonly Link[], complete: boolean, recent: RecentWrites, filter: Filter): Link[] {
  const kept = listed.flatMap((link) => {
    const latest = recent.latest(link);
    return latest && (latest === link || matches(latest, filter)) ? latest : [];
  });
  const ordered = filter.owner !== '*';
  const ids = new Set(listed.map(({ id }) => id));
  // A link that belongs on a page that has not been loaded yet is not shown until then.
  const reached = (link: Link) => complete || (ordered && link.created_at >= (listed.at(-1)?.created_at ?? ''));
  const missing = recent.links.filter((link) => !ids.has(link.id) && matches(link, filter) && reached(link));
  const all = [...missing, ...kept];
  return ordered ? all.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at)) : all;
}
