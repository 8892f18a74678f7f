import type { Link } from '../../../lambdas/api/types.js';

export type LinkStatusFields = Pick<Link, 'status' | 'blocked'>;

/** A link has one `status`, but a deleted link may also be blocked. */
export const listStatuses = ({ status, blocked }: LinkStatusFields): Link['status'][] =>
  blocked ? [status, 'blocked'] : [status];

export const isBlocked = (link: LinkStatusFields): boolean => listStatuses(link).includes('blocked');
