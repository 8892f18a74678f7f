import { unescape } from 'node:querystring';
import { tryParseUrl } from '../../contract/urls.js';
import { UNKNOWN } from './breakdown.js';

const MAX_LENGTH = 64;

/** `www.example.com` is the site `example.com`, but `www.com` is not the site `com`. */
export const normaliseHost = (host: string): string =>
  host.startsWith('www.') && host.includes('.', 4) ? host.slice(4) : host;

/** The host of a logged `Referer`. Its path and query can identify a person, so they are dropped. */
export function parseReferrer(logged: string): string {
  if (logged === '') return 'direct';
  const host = normaliseHost(parseHost(logged));
  return host.length > MAX_LENGTH ? `…${host.slice(1 - MAX_LENGTH)}` : host;
}

function parseHost(logged: string): string {
  const host = tryParseUrl(unescape(logged))?.hostname.toLowerCase().replace(/\.$/, '') ?? '';
  return /^[\w.:[\]-]+$/.test(host) ? host : UNKNOWN;
}
