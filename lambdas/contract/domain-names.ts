import { holdsSecondUrl } from './pasted-url.js';
import { getHost, tryParseUrl } from './urls.js';

/** A scheme, also as people mistype it or write it to make it harmless. */
const SCHEME = /^(?:[a-z]+:[/\\]+|h[tx]{2}ps?(?::|;?[/\\]+))*/i;
/** Such as `203.0.113.0/24`, `203.0.113.0-255`, `203.0.113.*` and `2001:db8::/32`. */
const RANGE = /^(?:\d+\.){1,3}(?:\d+\s*[/–-]\s*[\d.]+\/?|[*x](?:\.[*x])*)$|^\[?[\da-f]*:[\da-f]*:[\da-f:.]*\]?\/\d+$/i;

/** Normalises a name such as `*.Bücher.example.` to its host. Undefined if the text is anything more than a host. */
export function tryParseDomain(name: string): string | undefined {
  const bare = name.trim().replace(/^\*?\./, '');
  // The parser would take a scheme on its own for a host with an empty port.
  if (/^[a-z]+:[/\\]*$/i.test(bare)) return undefined;
  const url = bare.length <= 254 ? URL.parse(`https://${bare}`) : null;
  if (!url || url.href !== `https://${url.hostname}/`) return undefined;
  const host = getHost(url);
  return host.length <= 253 && /^(\[.+\]|[\w-]+(\.[\w-]+)*)$/.test(host) ? host : undefined;
}

/** `fault` is a whole sentence. */
export type TypedDomain = { readonly domain: string } | { readonly fault: string };

/** The host in a bare name, `*.name` or a pasted URL. Text is refused if its host alone would mean something else. */
export function parseTypedDomain(text: string): TypedDomain {
  const refuse = (fault: string) => ({ fault: `${JSON.stringify(text.trim().slice(0, 80))} ${fault}.` });
  const typed = text
    .replace(/\p{Cf}/gu, '')
    .replace(/\[(\.|:|:\/\/)\]/g, '$1')
    .trim();
  const withoutScheme = typed.replace(SCHEME, '');
  const rest = withoutScheme.replace(/^\*?\./, '');
  const isUrl = withoutScheme !== typed;
  if (!isUrl && RANGE.test(rest)) {
    return refuse('is a range of addresses. The blocklist takes one address or one domain at a time');
  }
  const url = /\s/.test(rest) || holdsSecondUrl(typed) ? null : tryParseUrl(`https://${rest}`);
  const domain = url && tryParseDomain(url.hostname);
  // A single word before a dotted name is what is left of a scheme.
  if (!domain || /^https?$/.test(domain) || (/^[a-z]+$/.test(domain) && url.pathname.includes('.'))) {
    return refuse('is not a domain. Give one at a time, such as example.com');
  }
  if (!isUrl && url.username && url.pathname === '/') {
    return refuse(`is an email address. To block all of its domain, give ${domain}`);
  }
  // The URL parser reads 203.0.113 as 203.0.0.113, and 010 as 8.
  if (!isUrl && /^[\d.]+$/.test(domain) && /^[\d.]*\d/.exec(rest)?.[0] !== domain) {
    return refuse(`would be read as the address ${domain}. Give all four numbers, without leading zeros`);
  }
  return { domain };
}
