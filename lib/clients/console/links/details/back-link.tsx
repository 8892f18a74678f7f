import { useLayoutEffect, useState } from 'preact/hooks';
import type { Link, Me } from '../../../../../lambdas/api/types.js';
import { can } from '../../../../../lambdas/contract/permissions.js';
import { Icon } from '../../controls/icon.js';
import { getLatestPlace, type Place } from '../../loading/place.js';
import { useSession } from '../../session/session.js';
import { getEntryState, href, navigate, parseRoute, setEntryState, type Query } from '../../shell/route.js';

/** The address of the list of a link's owner. */
export const ownersListHref = (me: Me, { owner }: Link, query?: Query): string =>
  owner === me.owner ? href('/', query) : href('/everyone', { owner, ...query });

/** Leads to the place in the list that the viewer came from, or else to the list of the link's owner. */
export function BackLink({ link }: { link: Link }) {
  const { me } = useSession();
  const [from] = useState(() => (getEntryState('from') as Place | undefined) ?? getLatestPlace());
  // Choosing a period makes a new entry, which needs it too in case of a reload.
  useLayoutEffect(() => setEntryState('from', from), [location.hash]);

  const own = link.owner === me.owner;
  const path = from && parseRoute(from.hash).path;
  const isEveryone = path === '/everyone' && can(me, 'read');
  const place = isEveryone || (path === '/' && own) ? from : undefined;
  const address = place ? place.hash || href('/') : ownersListHref(me, link);

  function goBack(event: MouseEvent) {
    if (!place || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(address, { place });
  }
  return (
    <a class="strip muted small back" href={address} onClick={goBack}>
      <Icon name="back" />
      {isEveryone ? 'Everyone’s links' : own ? 'Your links' : 'This owner’s links'}
    </a>
  );
}
