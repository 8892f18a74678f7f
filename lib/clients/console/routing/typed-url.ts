import { parseAddress } from '../../../../lambdas/contract/address.js';

/** The URL as the API would store it, or the text itself if it is no address. Only the API knows if it is allowed. */
export function normaliseUrl(text: string): string {
  const address = parseAddress(text);
  return 'href' in address ? address.href : text.trim();
}
