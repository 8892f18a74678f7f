import { limits } from './limits.js';
import { holdsSecondUrl, trimPastedUrl } from './pasted-url.js';
import { FORBIDDEN_SCHEMES, getHost, hasLongHost, tryParseUrl } from './urls.js';

const SCHEME = /^([a-z][a-z\d+.-]*):/i;
/** `example.com:8080/page` looks as if it had a scheme, but is a host and port. `tel:911` does have one. */
const HOST_AND_PORT = /^(?:localhost|[^:/?#.]+\.[^:/?#]+):\d+(?:[/?#]|$)/i;
/** Normalising can shorten a URL (`/a/../`), but no real one by this much. */
const LONGEST_INPUT = 4 * limits.url;

const TOO_LONG = `is over ${limits.url} characters once it is percent-encoded`;
const TWO_URLS = 'holds more than one address. Give only one, and write a space in it as %20 and a comma as %2C';

/** `fault` completes the sentence "The URL …". */
export type ParsedAddress = { readonly href: string } | { readonly fault: string };

/**
 * Normalises an address as people paste it: with blanks, brackets or quotes around it, and perhaps without its scheme.
 *
 * @param otherSchemes Those besides http and https that it may have. By default, any that could be allowed.
 */
export function parseAddress(input: string, otherSchemes?: readonly string[]): ParsedAddress {
  const typed = trimPastedUrl(input);
  if (typed === '') return { fault: 'is empty' };
  if (typed.length > LONGEST_INPUT) return { fault: TOO_LONG };
  const scheme = HOST_AND_PORT.test(typed) ? undefined : SCHEME.exec(typed)?.[1];
  const isWeb = scheme === undefined || /^https?$/i.test(scheme);
  if (isWeb && holdsSecondUrl(typed)) return { fault: TWO_URLS };
  // The URL parser would silently drop or replace these.
  if (/\p{Cc}/u.test(typed)) return { fault: 'holds a control character, such as a line break or a tab' };
  if (/\p{Surrogate}/u.test(typed)) return { fault: 'holds half of a Unicode surrogate pair' };

  const url = isWeb ? parseWebAddress(typed, scheme !== undefined) : parseOtherAddress(typed, scheme, otherSchemes);
  if (typeof url === 'string') return { fault: url };
  if (url.username || url.password) return { fault: 'holds a user name or password, which every visitor would see' };
  // The parser leaves spaces in a URL without a host, such as `tel:+1 555 0100`.
  const href = url.href.replaceAll(' ', '%20');
  return href.length > limits.url ? { fault: TOO_LONG } : { href };
}

function parseWebAddress(typed: string, hasScheme: boolean): URL | string {
  const url = hasScheme ? tryParseUrl(typed) : parseWithoutScheme(typed.replace(/^\/\//, ''));
  if (!url && hasLongHost(typed)) return `has a host of over ${limits.host} characters`;
  if (!url || getHost(url) === '') return 'is not a web address. Use one such as https://example.com/page';
  // The parser allows signs that no host's name has, such as a comma.
  const stray = url.hostname.startsWith('[') ? undefined : /[^\w.-]|^\.|\.\./.exec(getHost(url))?.[0];
  if (stray) return `has a stray "${stray}" in its host's name`;
  return /^https?$/.test(url.hostname) ? 'has its scheme twice' : url;
}

/** Accepts only text that clearly starts with a host. The URL parser would also accept `hello`, `/a.html` or `3.14`. */
function parseWithoutScheme(typed: string): URL | null {
  const url = /^[/\\.]/.test(typed) ? null : tryParseUrl(`https://${typed}`);
  if (!url) return null;
  const host = getHost(url);
  const isIpAddress = /^(\[|[\d.]+$)/.test(host);
  const clear = isIpAddress ? typed.startsWith(host) : host.includes('.') || host === 'localhost';
  return clear ? url : null;
}

function parseOtherAddress(
  typed: string,
  scheme: string,
  otherSchemes = [scheme.toLowerCase()] as readonly string[],
): URL | string {
  const allowed = otherSchemes.filter((name) => !FORBIDDEN_SCHEMES.includes(name));
  if (!allowed.includes(scheme.toLowerCase())) {
    const names = new Intl.ListFormat('en-GB').format(['http', 'https', ...allowed]);
    return `has the scheme "${scheme.slice(0, 80)}". Only ${names} can be shortened`;
  }
  const url = tryParseUrl(typed);
  return !url || url.href === url.protocol ? `is not a whole ${scheme.toLowerCase()}: address` : url;
}
