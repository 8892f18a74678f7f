import type { Link } from '../../../../lambdas/api/types.js';
import { isUsedUp } from '../../../../lambdas/contract/link-status.js';
import { NOTICED_SOON } from '../../sdk/delay.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { capitalised, formatList, formatTime } from '../format.js';

export const statusMeanings: Record<Link['status'], string> = {
  active: 'Visitors are redirected.',
  scheduled: 'This link has not started yet.',
  disabled: 'Visitors are told that this link is gone, until it is enabled again.',
  expired: 'This link has expired, or has used up its clicks.',
  flagged: 'An admin flagged this link, so visitors see a warning before they go on.',
  blocked: 'This link was taken down as harmful. Only an admin can lift that.',
  deleted: 'Visitors are told that this link is gone. It can be restored, and its code will never go to anyone else.',
};

const DELETED_AND_BLOCKED =
  'This link is deleted, and was taken down as harmful. If it is restored, it stays blocked until an admin lifts that.';

export const isEditable = ({ status }: Link): boolean => status !== 'deleted' && status !== 'blocked';

/** Such as "deleted and blocked". */
export const nameStatus = (link: Link): string => formatList(link.statuses);

/** What came of enabling or restoring a link, which may have other reasons not to work. */
export function describeRevival(link: Link, was: 'disabled' | 'deleted'): string {
  const name = describeLinkId(link.id);
  if (link.status !== 'active') return `${name} is no longer ${was}, but it is ${nameStatus(link)}.`;
  return `${was === 'deleted' ? 'Restored' : 'Enabled'} ${name}. ${NOTICED_SOON}`;
}

export function describeStatus(link: Link): string {
  const [, ...others] = link.statuses;
  if (others.includes('blocked')) return DELETED_AND_BLOCKED;
  return describeFirstStatus(link) + (others.length > 0 ? ` It is also ${formatList(others)}.` : '');
}

/** The first status decides what visitors get. */
function describeFirstStatus(link: Link): string {
  if (link.status === 'expired') return describeEnd(link);
  if (link.status !== 'scheduled' || !link.starts_at) return statusMeanings[link.status];
  const meanwhile = link.before_url ? 'go to its URL before the start' : 'are told that it has not started';
  return `This link starts on ${formatTime(link.starts_at)}. Until then, visitors ${meanwhile}.`;
}

function describeEnd(link: Link): string {
  const effect = link.expired_url
    ? 'Visitors go to its URL after expiry.'
    : 'Visitors are told that this link is gone.';
  const cause = isUsedUp(link) ? 'Raise or clear its click limit' : 'Change or clear its expiry';
  return `${effect} ${cause} to bring it back.`;
}

export function StatusBadges({ link }: { link: Pick<Link, 'statuses'> }) {
  return (
    <span class="badges">
      {link.statuses.map((status) => (
        <span key={status} class={`badge ${status}`} title={statusMeanings[status]}>
          {capitalised(status)}
        </span>
      ))}
    </span>
  );
}
