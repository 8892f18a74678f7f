import { tryParseDomain } from '../../contract/domain-names.js';
import { getHost, isWebUrl } from '../../contract/urls.js';

/** The parser normalises only the hosts of schemes that it knows. A mail address has its host after the `@`. */
function findHost(url: URL): string {
  if (isWebUrl(url.href)) return getHost(url);
  return tryParseDomain(url.hostname || (/@([^@?,;/]*)$/.exec(url.pathname)?.[1] ?? '')) ?? '';
}

/** The URL's host, and then each parent of it. */
export function listCoveringDomains(url: string): string[] {
  // No domain is longer than 253 characters, so the rest of a longer host cannot matter.
  const labels = findHost(new URL(url)).slice(-255).split('.');
  return labels.map((_, index) => labels.slice(index).join('.'));
}

/** The one of `domains` that is the URL's host or a parent of it. */
export const findCoveringDomain = (domains: ReadonlySet<string>, url: string): string | undefined =>
  domains.size === 0 ? undefined : listCoveringDomains(url).find((domain) => domains.has(domain));
