import type { Link } from '../../../lambdas/api/types.js';
import { createSearch } from '../../../lambdas/contract/search.js';
import type { LinkFilter } from './api-client.js';

/** The API's rule for a list, for a link that has changed since it was listed. Without `owner`, anyone's link passes. */
export function matchesFilter(link: Link, { q, tag, status, domain, external_id, owner = '*' }: LinkFilter): boolean {
  return (
    (owner === '*' || link.owner === owner) &&
    (status
      ? link.status === status || (status === 'blocked' && link.statuses.includes(status))
      : link.status !== 'deleted') &&
    (!domain || link.domain === domain) &&
    (!external_id || link.external_id === external_id) &&
    createSearch({ q, tag })(link)
  );
}
