import { isUsedUp } from '../../contract/links.js';
import { ApiError } from '../platform/api-error.js';
import { LinkTakenDown, LinkUsedUp } from '../platform/link-gone.js';
import { getStatus, isBlocked, isLink, type Link, type LinkItem } from './link.js';

/** Where a link sends everyone before its start or after its end. */
export interface Detour {
  readonly variant: 'before' | 'expired';
  readonly url: string;
}

/** The link, and its detour if one applies now. Throws what a visitor is told if it leads nowhere. */
export function checkAvailable(item: LinkItem, now = Date.now()): { link: Link; detour?: Detour } {
  const gone = (why: string) => new ApiError('link_gone', `This link ${why}.`);
  if (!isLink(item)) throw gone('has been turned off');
  // Also after its owner has deleted it.
  if (isBlocked(item)) throw new LinkTakenDown();
  switch (getStatus(item, now)) {
    case 'active':
    case 'flagged':
      return { link: item };
    case 'scheduled':
      if (item.before_url) return { link: item, detour: { variant: 'before', url: item.before_url } };
      throw new ApiError('link_not_started', 'This link opens at a later time. Try again then.');
    case 'expired':
      if (item.expired_url) return { link: item, detour: { variant: 'expired', url: item.expired_url } };
      throw isUsedUp(item) ? new LinkUsedUp(item.max_clicks) : gone('has expired');
    default:
      throw gone('has been turned off');
  }
}
