import { parseAddress } from '../../../../lambdas/contract/address.js';

/** The URL as the API would store it, or the text itself if it is no address. Only the API knows if it is allowed. */
export function normaliseUrl(text: string): string {
  const address = parseAddress(text);
  return 'href' in address ? address.href : text.trim();
}

/** The query that a browser would send for `a=b`, `?a=b` or a whole URL. */
export function normaliseQuery(text: string): string {
  const typed = text.trim();
  const address = /^https?:\/\//i.test(typed) && URL.canParse(typed) ? typed : `https://h/?${typed.replace(/^\?/, '')}`;
  return new URL(address).search.slice(1);
}
