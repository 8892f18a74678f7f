import { tryParseTypedDomain } from '../../sdk/blocklist.js';

/** The result goes into a request's path, so it must have no slash. */
export function parseDomain(text: string): string {
  const domain = tryParseTypedDomain(text);
  if (domain) return domain;
  throw new Error(`“${text.trim()}” is not a domain. Enter one at a time, such as example.com.`);
}
