import ipaddr from 'ipaddr.js';
import { getHost, tryParseUrl } from '../../contract/urls.js';
import { webhookLimits } from '../../contract/webhooks.js';
import { isPrivateHost } from '../links/hosts.js';
import { fieldError } from '../platform/field-error.js';

/** The addresses that webhooks may reach. It is never both. */
export type Network = 'public' | 'loopback';

/** Only the exact word opens this machine to webhooks. */
export const parseNetwork = (text: string | undefined): Network => (text === 'loopback' ? 'loopback' : 'public');

const LOOPBACK_NAME = /(^|\.)localhost$/;

/** Why `url` may not be called, as far as it shows without resolving its name. It completes a sentence on the URL. */
export function findTargetFault(url: URL, network: Network): string | undefined {
  const host = getHost(url).replace(/^\[|\]$/g, '');
  const range = ipaddr.isValid(host) ? ipaddr.parse(host).range() : undefined;
  if (network === 'loopback') {
    if (!/^https?:$/.test(url.protocol)) return 'must start with http:// or https://';
    if (range ? range === 'loopback' : LOOPBACK_NAME.test(host)) return undefined;
    return 'must be on localhost, 127.0.0.1 or [::1]: a Shortlink that runs on one machine calls no other';
  }
  if (url.protocol !== 'https:') return 'must start with https://';
  if (range ? range === 'unicast' : !isPrivateHost(host)) return undefined;
  return 'must be on the public internet, not at a private, loopback or link-local address';
}

/** A webhook's URL in its normal form. */
export function parseTarget(text: string, network: Network): string {
  const invalid = (fault: string) => fieldError('invalid_url', { path: ['url'], code: 'invalid_url', fault });
  // The parser would drop tabs and line breaks without a word.
  const url = /\p{Cc}/u.test(text) ? null : tryParseUrl(text);
  if (!url) throw invalid('must be a whole URL, such as https://example.com/hooks');
  const fault = findTargetFault(url, network);
  if (fault) throw invalid(fault);
  if (url.username || url.password) throw invalid('must not hold a user name or password. Check the signature instead');
  url.hash = '';
  if (url.href.length > webhookLimits.url) throw invalid(`is over ${webhookLimits.url} characters once it is encoded`);
  return url.href;
}
