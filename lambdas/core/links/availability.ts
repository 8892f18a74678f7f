import { findDetour, isLiveStatus, isUsedUp, type Detour } from '../../contract/link-status.js';
import { ApiError } from '../platform/api-error.js';
import { LinkTakenDown, LinkUsedUp } from '../platform/link-gone.js';
import { getStatus, isBlocked, isLink, type Link, type LinkItem } from './link.js';

/** The link, and its detour if one applies now. Throws what a visitor is told if it leads nowhere. */
export function checkAvailable(item: LinkItem, now = Date.now()): { link: Link; detour?: Detour } {
  const gone = (why: string) => new ApiError('link_gone', `This link ${why}.`);
  if (!isLink(item)) throw gone('has been turned off');
  // Also after its owner has deleted it.
  if (isBlocked(item)) throw new LinkTakenDown();
  const status = getStatus(item, now);
  const detour = findDetour(item, status);
  if (detour) return { link: item, detour };
  if (status === 'scheduled')
    throw new ApiError('link_not_started', 'This link opens at a later time. Try again then.');
  if (isLiveStatus(status)) return { link: item };
  if (status !== 'expired') throw gone('has been turned off');
  throw isUsedUp(item) ? new LinkUsedUp(item.max_clicks) : gone('has expired');
}
