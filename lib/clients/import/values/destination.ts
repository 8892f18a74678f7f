import { limits } from '../../../../lambdas/contract/limits.js';
import { FORBIDDEN_SCHEMES, tryParseUrl } from '../../../../lambdas/contract/urls.js';
import { quote } from '../../sdk/text.js';
import { RowError } from '../errors.js';

const SCHEME = /^[a-z][a-z\d+-]*:(?!\d+(\/|$))/i;
/** Stricter than the API, which accepts a single word as a host. In a column of URLs, that is "Total" or "TBD". */
const HOST = /^(\/\/)?([^\s/?#@,;|]+\.(\p{L}{2,}|xn--[\w-]+)\.?|\d+(\.\d+){3}|[\w-]+(?=:\d))(:\d+)?([/?#]|$)/u;
/** `example.com:8080` looks as if it had a scheme. `tel:911` does have one. */
const OTHER_SCHEME = /^(?!https?:|(?:localhost|[^:/?#]+\.[^:/?#]+):\d+(?:[/?#]|$))([a-z][a-z\d+.-]*):./i;

export const looksLikeUrl = (text: string): boolean => /^https?:\/\//i.test(text) || HOST.test(text);

/** The URL as the API will store it, which is what an existing link and a redirect are compared with. */
export function parseUrlCell(cell = ''): string {
  const text = cell.replace(/^[\s\p{Cf}]+|(?<![\s\p{Cf}])[\s\p{Cf}]+$/gu, '');
  if (!text) throw new RowError('no URL.');
  const fail = (cause: string): never => {
    throw new RowError(`${quote(text)} ${cause}.`);
  };
  if (/\p{Cc}/u.test(text)) fail('holds a line break or another control character');
  if (!looksLikeUrl(text)) fail(SCHEME.test(text) ? 'does not start with http:// or https://' : 'is not a URL');
  const full = /^https?:\/\//i.test(text) ? text : `https://${text.replace(/^\/\//, '')}`;
  const url = tryParseUrl(full) ?? fail('is not a URL');
  if (url.username || url.password) throw new RowError('the URL holds a user name or password.');
  if (url.href.length > limits.url) fail(`is over ${limits.url} characters long`);
  return url.href;
}

/** The same, but also for a scheme such as `mailto:`. Only the service knows which of those it allows. */
export function parseAnyUrlCell(cell = ''): string {
  const scheme = OTHER_SCHEME.exec(cell)?.[1]?.toLowerCase();
  const url = scheme && !FORBIDDEN_SCHEMES.includes(scheme) && !/\p{Cc}/u.test(cell) ? tryParseUrl(cell) : null;
  return url && !url.username && !url.password ? url.href.replaceAll(' ', '%20') : parseUrlCell(cell);
}
