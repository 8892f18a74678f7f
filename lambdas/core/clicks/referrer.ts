import { unescape } from 'node:querystring';
import { UNKNOWN } from '../../contract/breakdowns.js';
import { tryParseUrl } from '../../contract/urls.js';

const MAX_LENGTH = 64;
const HOST = /^[\w.:[\]-]+$/;

/** `www.example.com` is the site `example.com`, but `www.com` is not the site `com`. */
export const normaliseHost = (host: string): string =>
  host.startsWith('www.') && host.includes('.', 4) ? host.slice(4) : host;

/** The host of a `Referer`, as sent or as logged. Its path and query can identify a person, so they are dropped. */
export function getReferrerHost(referer: string): string {
  if (referer === '') return 'direct';
  const host = tryParseUrl(unescape(referer))?.hostname.toLowerCase().replace(/\.$/, '') ?? '';
  return HOST.test(host) ? host.slice(-253) : UNKNOWN;
}

/** A referrer's name in the stats. `host` may have passed through the visitor's hands. */
export function nameReferrer(host: string): string {
  const name = HOST.test(host) ? normaliseHost(host.toLowerCase()) : UNKNOWN;
  return name.length > MAX_LENGTH ? `…${name.slice(1 - MAX_LENGTH)}` : name;
}
