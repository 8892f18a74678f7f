import type { Link } from '../../../lambdas/api/types.js';
import { predictStatuses } from '../../../lambdas/contract/link-status.js';

/** A link as it is after a delete, which the API answers without the link. */
export const toDeleted = (link: Link): Link => ({
  ...link,
  status: 'deleted',
  statuses: predictStatuses({ ...link, statuses: ['deleted', ...link.statuses] }),
});
