import { unescape } from 'node:querystring';
import { DOMAIN_HEADER } from '../contract/routes.js';
import { getHost, tryParseWebAddress } from '../contract/urls.js';
import { getDomain, type Domain } from '../core/codes/domains.js';
import { LinkId } from '../core/codes/link-id.js';
import { parseLinkPath } from '../core/codes/path.js';
import type { LinkItem } from '../core/links/link.js';
import { ApiError, quote } from '../core/platform/api-error.js';
import { config } from '../core/platform/config.js';
import type { HttpEvent } from '../core/platform/http.js';
import { isBrowserForm } from './route.js';
import { baseUrl, links, ownHosts } from './services.js';

const defaultDomainName = new URL(baseUrl).hostname;

/** The default domain first. */
export const domains: readonly Domain[] = [getDomain(config, undefined), ...config.domains];

export const getDomainName = ({ name }: Domain): string => name ?? defaultDomainName;

/** The domain that a caller names, in any case or script, and with or without a scheme. */
export function parseDomain(text: string): Domain {
  const url = tryParseWebAddress(text.trim());
  const domain = url?.pathname === '/' && domains.find((each) => getDomainName(each) === getHost(url));
  if (domain) return domain;
  const known = domains.map(getDomainName).join(', ');
  throw new ApiError('invalid_request', `"domain" is ${quote(text)}, which is not one of this service's: ${known}.`);
}

/** The link that an address on one of the service's hosts asks for. */
export function parseShortUrl(url: URL): LinkId | undefined {
  if (!ownHosts.include(url)) return undefined;
  return parseLinkPath(unescape(url.pathname), config.domains.find(({ name }) => name === getHost(url))?.name)?.id;
}

interface PastedLink {
  readonly id: LinkId;
  readonly query: string;
}

/**
 * What a visitor pasted or a page posted: an id, a code, or a short URL with or without its scheme. A code in a form
 * is on the form's own domain. From a program it is an id, and so on the default domain.
 */
export function tryParsePastedLink(pasted: string, event: HttpEvent): PastedLink | undefined {
  const domain = isBrowserForm(event) ? getDomain(config, event.headers[DOMAIN_HEADER]).name : undefined;
  const url = pasted.includes('/') ? tryParseWebAddress(pasted) : null;
  const isOwn = url !== null && ownHosts.include(url);
  const id = isOwn
    ? parseShortUrl(url)
    : (parseLinkPath(`/${pasted.replace(/^\//, '')}`, domain)?.id ??
      (pasted.startsWith('~') ? LinkId.tryParse(pasted) : undefined));
  return id && { id, query: isOwn ? url.search.slice(1) : '' };
}

export function parsePastedLink(pasted: string, event: HttpEvent): PastedLink {
  const link = tryParsePastedLink(pasted, event);
  if (link) return link;
  const example = LinkId.fromCode('abc').shortUrl(baseUrl);
  throw new ApiError('invalid_request', `"link" must be a code or a short URL such as ${example}.`);
}

/** The item that a visitor who asks for `id` gets. */
export const resolveLink = (id: LinkId): Promise<LinkItem | undefined> =>
  links.resolve(id, getDomain(config, id.domain).ignoreCase);
