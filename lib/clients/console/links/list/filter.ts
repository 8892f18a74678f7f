import type { Link } from '../../../../../lambdas/api/types.js';
import type { LinkFilter } from '../../../sdk/api-client.js';
import { matchesFilter } from '../../../sdk/link-filter.js';
import type { RecentWrites } from '../../api/recent-writes.js';

/** The pages read so far, as they will be once the list has caught up with `recent`. */
export function withRecent(
  listed: readonly Link[],
  complete: boolean,
  recent: RecentWrites,
  filter: LinkFilter,
): Link[] {
  const kept = listed.flatMap((link) => {
    const latest = recent.latest(link);
    return latest && (latest === link || matchesFilter(latest, filter)) ? latest : [];
  });
  const ordered = filter.owner !== '*';
  const ids = new Set(listed.map(({ id }) => id));
  // A link that belongs on a page that has not been loaded yet is not shown until then.
  const reached = (link: Link) => complete || (ordered && link.created_at >= (listed.at(-1)?.created_at ?? ''));
  const missing = recent.links.filter((link) => !ids.has(link.id) && matchesFilter(link, filter) && reached(link));
  const all = [...missing, ...kept];
  return ordered ? all.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at)) : all;
}
