import { findDetour, isLiveStatus, isUsedUp, type Detour } from '../../contract/link-status.js';
import { ApiError } from '../platform/api-error.js';
import { getStatus, isBlocked, isLink, type Link, type LinkItem } from './link.js';

const TAKEN_DOWN = {
  title: 'This link was taken down',
  advice:
    'If you opened it earlier and entered a password there, change that password. If you entered card details, tell your bank.',
};

/** The link, and its detour if one applies now. Throws what a visitor is told if it leads nowhere. */
export function checkAvailable(item: LinkItem, now = Date.now()): { link: Link; detour?: Detour } {
  const gone = (why: string, page?: { title: string }) => new ApiError('link_gone', `This link ${why}.`, { page });
  if (!isLink(item)) throw gone('has been turned off');
  // Also after its owner has deleted it. The visitor is told neither the destination nor the admin's reason.
  if (isBlocked(item)) throw gone('has been taken down because it was found to be harmful', TAKEN_DOWN);
  const status = getStatus(item, now);
  const detour = findDetour(item, status);
  if (detour) return { link: item, detour };
  if (status === 'scheduled')
    throw new ApiError('link_not_started', 'This link opens at a later time. Try again then.');
  if (isLiveStatus(status)) return { link: item };
  if (status !== 'expired') throw gone('has been turned off');
  if (!isUsedUp(item)) throw gone('has expired');
  const [times, often] = item.max_clicks === 1 ? ['only once', ''] : ['a limited number of times', ' that often'];
  const why = `works ${times}, and was already opened${often}. Ask its sender for a new one`;
  throw gone(why, { title: 'This link was already opened' });
}
