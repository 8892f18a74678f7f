import * as names from '../../../lambdas/contract/domain-names.js';
import { InputError } from './errors.js';

/** The host in a bare name, `*.name` or a whole URL. It goes into a request's path, so it has no slash. */
export function parseTypedDomain(text: string): string {
  const typed = names.parseTypedDomain(text);
  if ('fault' in typed) throw new InputError(typed.fault, ['domain']);
  return typed.domain;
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
