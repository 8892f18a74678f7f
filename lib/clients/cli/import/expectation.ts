import type { Link } from '../../../../lambdas/api/types.js';
import { redirectStatuses } from '../../../../lambdas/contract/links.js';
import type { HttpResponse } from '../../sdk/transport.js';
import { quote } from '../terminal/text.js';
import { hasEnded, hasPassed } from '../../import/values/status.js';

/** What decides a visitor's answer. The schedule is applied when the link is checked, which can be much later. */
export interface Expected extends Partial<Pick<Link, 'starts_at' | 'before_url' | 'expires_at' | 'expired_url'>> {
  readonly status: Link['status'];
  readonly isProtected: boolean;
  /** Any of them will do: which one a visitor gets depends on the visitor. */
  readonly destinations: readonly string[];
}

/** @param url The row's, which the link should have. In a dry run there may be no link. */
export function toExpected(url: string, link: Link | undefined): Expected {
  if (!link) return { status: 'active', isProtected: false, destinations: [url] };
  const { status, starts_at, before_url, expires_at, expired_url, rules, split } = link;
  return {
    ...{ status, starts_at, before_url, expires_at, expired_url },
    isProtected: link.has_password || link.max_clicks !== null,
    destinations: [...(split.length > 0 ? [] : [url]), ...[...rules, ...split].map((each) => each.url)],
  };
}

/** The URLs to redirect to, or else the status to answer and the reason for it. */
function predictAnswer(expected: Expected): { urls: readonly string[] } | { status: number; being: string } {
  const { status, starts_at, before_url, expired_url } = expected;
  if (status === 'deleted' || status === 'blocked' || status === 'disabled') return { status: 410, being: status };
  if (status === 'expired' || hasEnded(expected)) {
    return expired_url ? { urls: [expired_url] } : { status: 410, being: 'expired' };
  }
  if (starts_at && !hasPassed(starts_at))
    return before_url ? { urls: [before_url] } : { status: 404, being: 'scheduled' };
  if (expected.isProtected) return { status: 200, being: 'protected' };
  return status === 'flagged' ? { status: 200, being: status } : { urls: expected.destinations };
}

/** To follow the link's name. Undefined if the answer is right. */
export function findMismatch({ status, headers: { location } }: HttpResponse, expected: Expected): string | undefined {
  const got = `answers ${status}${location ? ` to ${quote(location)}` : ''}`;
  const due = predictAnswer(expected);
  if ('status' in due)
    return status === due.status ? undefined : `${got}, and should answer ${due.status}, being ${due.being}.`;
  const redirects = redirectStatuses.some((each) => each === status) && due.urls.includes(location ?? '');
  return redirects ? undefined : `${got}, and should redirect to ${due.urls.map(quote).join(' or ')}.`;
}
