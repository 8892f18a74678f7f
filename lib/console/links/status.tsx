import type { Link } from '../../../lambdas/api/types.js';
import { capitalised } from '../format.js';

export const statusMeanings: Record<Link['status'], string> = {
  active: 'Visitors are redirected.',
  disabled: 'Visitors are told that this link is gone, until you enable it again.',
  expired: 'Visitors are told that this link is gone. Change or clear its expiry to bring it back.',
  flagged: 'An admin flagged this link, so visitors see a warning before they go on.',
  blocked: 'This link was taken down as harmful. Only an admin can lift that.',
  deleted: 'Visitors are told that this link is gone. You can restore it, and its code will never go to anyone else.',
};

export function StatusBadge({ status }: { status: Link['status'] }) {
  return (
    <span class={`badge ${status}`} title={statusMeanings[status]}>
      {capitalised(status)}
    </span>
  );
}
