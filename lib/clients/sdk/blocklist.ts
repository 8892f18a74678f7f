import { InputError } from './campaign/input-error.js';
import { quote } from './text.js';

/** A scheme, also as people mistype it or write it to make it harmless. */
const SCHEME = /^(?:[a-z]+:[/\\]+|h[tx]{2}ps?(?::|;?[/\\]+))*/i;
/** Such as `203.0.113.0/24`, `2001:db8::/32`, `203.0.113.*` or `203.0.113.1-9`. With a scheme, `/24` is a path. */
const ADDRESS_RANGE =
  /^(?:[\d.]+|\[?[\da-f]*:[\da-f]*:[\da-f:.]*\]?) ?\/ ?[\d.]+$|^(?:\d+\.){1,3}(?:\*[.*]*|\d+ ?- ?[\d.]+)$/i;

/** The host in a bare name, `*.name` or a whole URL. It goes into a request's path, so it has no slash. */
export function parseTypedDomain(text: string): string {
  const typed = text.trim();
  if (ADDRESS_RANGE.test(typed.replaceAll('[.]', '.'))) {
    throw new InputError(
      `${quote(typed)} is a range of addresses. The blocklist takes one domain or address at a time.`,
    );
  }
  const domain = tryParseTypedDomain(typed);
  if (domain) return domain;
  throw new InputError(`${quote(typed)} is not a domain. Enter one at a time, such as example.com.`);
}

export function tryParseTypedDomain(text: string): string | undefined {
  const rest = text
    .replace(/\p{Cf}/gu, '')
    .replace(/\[(\.|:|:\/\/)\]/g, '$1')
    .trim()
    .replace(SCHEME, '')
    .replace(/^\*?\./, '');
  const url = !/\s/.test(rest) && URL.canParse(`https://${rest}`) ? new URL(`https://${rest}`) : undefined;
  const host = url?.hostname.replace(/\.$/, '') ?? '';
  // A single word before a dotted name is what is left of a scheme.
  const isScheme = /^[a-z]+$/.test(host) && (/^https?$/.test(host) || url?.pathname.includes('.'));
  return /^(\[.+\]|[\w-]+(\.[\w-]+)*)$/.test(host) && !isScheme ? host : undefined;
}

/** A site under `www.` usually answers without it too, where blocking `www.` does not reach. */
export const findWwwParent = (domain: string): string | undefined => /^www\d*\.(.+\..+)$/.exec(domain)?.[1];

type Entries = readonly { readonly domain: string }[];

/** The widest listed domain above this one. */
export const findListedParent = (entries: Entries, name: string): string | undefined =>
  entries
    .map(({ domain }) => domain)
    .filter((domain) => name.endsWith(`.${domain}`))
    .sort((a, b) => a.length - b.length)[0];

/** What stays blocked without the entry for `name`, as a sentence. Undefined if nothing does. */
export function describeStillBlocked(entries: Entries, name: string): string | undefined {
  const parent = findListedParent(entries, name);
  if (parent) return `Links to ${name} stay blocked, because ${parent} is listed.`;
  const [first, ...others] = entries.filter(({ domain }) => domain.endsWith(`.${name}`));
  const more = others.length > 0 ? ` and ${others.length} more under ${name}` : '';
  return first && `Links to ${first.domain}${more} stay blocked by their own entries.`;
}
