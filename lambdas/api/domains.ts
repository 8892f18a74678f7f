import { unescape } from 'node:querystring';
import { getHost, tryParseUrl } from '../contract/urls.js';
import { getDomain, type Domain } from '../core/codes/domains.js';
import { LinkId } from '../core/codes/link-id.js';
import { parseLinkPath } from '../core/codes/path.js';
import type { LinkItem } from '../core/links/link.js';
import { ApiError, quote } from '../core/platform/api-error.js';
import { config } from '../core/platform/config.js';
import { baseUrl, links, ownHosts } from './services.js';

const defaultDomainName = new URL(baseUrl).hostname;

/** The default domain first. */
export const domains: readonly Domain[] = [getDomain(config, undefined), ...config.domains];

export const getDomainName = ({ name }: Domain): string => name ?? defaultDomainName;

const parseAddress = (text: string) => tryParseUrl(/^https?:\/\//i.test(text) ? text : `https://${text}`);

/** The domain that a caller names, in any case or script, and with or without a scheme. */
export function parseDomain(text: string): Domain {
  const url = parseAddress(text.trim());
  const domain = url?.pathname === '/' && domains.find((each) => getDomainName(each) === getHost(url));
  if (domain) return domain;
  const known = domains.map(getDomainName).join(', ');
  throw new ApiError('invalid_request', `"domain" is ${quote(text)}, which is not one of this service's: ${known}.`);
}

/** What a visitor pasted or a page posted: an id, a code on the default domain, or a short URL with or without its scheme. */
export function parsePastedLink(pasted: string): { id: LinkId; query: string } {
  const url = pasted.includes('/') ? parseAddress(pasted) : null;
  const isOwn = url !== null && ownHosts.include(url);
  const id = isOwn
    ? parseLinkPath(unescape(url.pathname), config.domains.find(({ name }) => name === getHost(url))?.name)?.id
    : (parseLinkPath(`/${pasted.replace(/^\//, '')}`)?.id ??
      (pasted.startsWith('~') ? LinkId.tryParse(pasted) : undefined));
  if (id) return { id, query: isOwn ? url.search.slice(1) : '' };
  const example = LinkId.fromCode('abc').shortUrl(baseUrl);
  throw new ApiError('invalid_request', `"link" must be a code or a short URL such as ${example}.`);
}

/** The item that a visitor who asks for `id` gets. */
export const resolveLink = (id: LinkId): Promise<LinkItem | undefined> =>
  links.resolve(id, getDomain(config, id.domain).ignoreCase);
