import { formatAddress, formatLinkId, isCode, toLinkKey } from '../../../lambdas/contract/codes.js';

export interface LinkAddress {
  readonly code: string;
  /** Undefined for the default domain. */
  readonly domain?: string;
}

/** The reverse of `formatLinkId`. Undefined if no link could have this id. */
export function tryParseLinkId(id: string): LinkAddress | undefined {
  const key = toLinkKey(id);
  const colon = key.indexOf(':');
  const [code, domain] = [key.slice(colon + 1), colon < 0 ? undefined : key.slice(0, colon)];
  return isCode(code) && formatLinkId(code, domain) === id ? { code, domain } : undefined;
}

export const describeLinkId = (id: string): string => formatAddress(tryParseLinkId(id) ?? { code: id });
