import { parseAddress } from '../../../../lambdas/contract/address.js';
import { holdsSecondUrl, trimPastedUrl } from '../../../../lambdas/contract/pasted-url.js';
import { isWebUrl } from '../../../../lambdas/contract/urls.js';
import { quote } from '../../sdk/text.js';
import { RowError } from '../errors.js';

const SCHEME = /^[a-z][a-z\d+-]*:(?!\d+(\/|$))/i;
/** Stricter than the API, which accepts a single word as a host. In a column of URLs, that is "Total" or "TBD". */
const HOST = /^(\/\/)?([^\s/?#@,;|]+\.(\p{L}{2,}|xn--[\w-]+)\.?|\d+(\.\d+){3}|[\w-]+(?=:\d))(:\d+)?([/?#]|$)/u;
const WEB_SCHEME = /^https?:\/\//i;

const startsLikeUrl = (text: string): boolean => WEB_SCHEME.test(text) || HOST.test(text);

export const looksLikeUrl = (cell: string): boolean => startsLikeUrl(trimPastedUrl(cell));

/** The URL as the API will store it, which is what an existing link and a redirect are compared with. */
export function parseUrlCell(cell = ''): string {
  const text = trimPastedUrl(cell);
  if (!text) throw new RowError('no URL.');
  if (!startsLikeUrl(text) && !holdsSecondUrl(text)) {
    throw new RowError(
      `${quote(cell)} ${SCHEME.test(text) ? 'does not start with http:// or https://' : 'is not a URL'}.`,
    );
  }
  const address = parseAddress(WEB_SCHEME.test(text) ? text : `https://${text.replace(/^\/\//, '')}`);
  if ('href' in address) return address.href;
  // What stands before an @ may be a password.
  throw new RowError(`${text.includes('@') ? 'the URL' : quote(cell)} ${address.fault}.`);
}

/** The same, but also for a scheme such as `mailto:`. Only the service knows which of those it allows. */
export function parseAnyUrlCell(cell = ''): string {
  const address = parseAddress(cell);
  return 'href' in address && !isWebUrl(address.href) ? address.href : parseUrlCell(cell);
}
