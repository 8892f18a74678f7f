import type { Link } from '../../../lambdas/api/types.js';

/**
 * A warning for a change that sets a `url` which no visitor gets, because a split takes everyone whom no rule matches.
 *
 * @param link The link as it is after the change.
 */
export const describeUnusedUrl = (change: { readonly url?: unknown }, link: Pick<Link, 'split'>): string | undefined =>
  change.url !== undefined && link.split.length > 0
    ? 'No visitor gets this destination, because the link has a split. Change the split’s URLs, or remove the split.'
    : undefined;
