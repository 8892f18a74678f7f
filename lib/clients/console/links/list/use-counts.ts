import { useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { useSession } from '../../session/session.js';

type Counts = Pick<Link, 'clicks' | 'last_clicked_at' | 'clicks_unavailable'> &
  Partial<Pick<Link, 'status' | 'used_clicks'>>;

/**
 * The latest counts of the `loaded` link, and a function that updates them. The rest of the link is left as it is, so
 * that a destination does not change unnoticed in front of an admin who is about to rule on it.
 */
export function useCounts(loaded: Link | undefined): [counts: Counts | undefined, update: () => void] {
  const { api } = useSession();
  const [polled, setPolled] = useState<{ after: Link; link: Link }>();
  function update() {
    if (!loaded) return;
    api.getLink(loaded.id).then(
      (link) => setPolled({ after: loaded, link }),
      // The old counts stay until the next poll. The stats, which are polled with them, report an outage.
      () => undefined,
    );
  }
  if (!polled || polled.after !== loaded) return [undefined, update];
  const { clicks, last_clicked_at, clicks_unavailable, status, used_clicks, updated_at } = polled.link;
  // Visitors can use up a link without anyone having changed it.
  const use = updated_at === loaded.updated_at && { status, used_clicks };
  return [{ clicks, last_clicked_at, clicks_unavailable, ...use }, update];
}
