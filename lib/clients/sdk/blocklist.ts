/** A scheme, also as people mistype it or write it to make it harmless. */
const SCHEME = /^(?:[a-z]+:[/\\]+|h[tx]{2}ps?(?::|;?[/\\]+))*/i;

/** The host in a bare name, `*.name` or a whole URL. Undefined if the text is anything else. */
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
