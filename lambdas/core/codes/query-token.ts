// The token in a short URL's query. It is `kind.expiry.signature`, which `.id.referrer` may follow.
import { TOKEN_PARAMETER } from '../../contract/choose.js';

/** What a visit carries from one request to the next. */
export interface Trail {
  /** Names a form, and after it the unlock. However often the short URL is asked with one, that is one click. */
  readonly id?: string;
  /** The host of the page before the service's own. The browser's `Referer` names the service by then. */
  readonly referrer?: string;
}

export interface Token extends Trail {
  readonly kind: string;
  /** In epoch seconds. A form's token proves nothing, and has neither this nor a signature. */
  readonly expiry?: number;
  readonly signature?: string;
}

const TOKEN = /^([a-z]+)\.(\d{0,12})\.([\w-]{43})?(?:\.([\w-]{16})?\.([\w-]{1,340})?)?$/;

function formatToken({ kind, expiry, signature, id, referrer }: Token): string {
  const trail = id || referrer ? [id, Buffer.from(referrer ?? '').toString('base64url')] : [];
  return [kind, expiry, signature, ...trail].join('.');
}

function tryParseToken(text = ''): Token | undefined {
  const [, kind, expiry, signature, id, referrer] = TOKEN.exec(text) ?? [];
  if (!kind) return undefined;
  const host = referrer && Buffer.from(referrer, 'base64url').toString('latin1');
  return { kind, expiry: expiry ? Number(expiry) : undefined, signature, id, referrer: host };
}

export const hasExpired = ({ expiry = Infinity }: Token, now = Date.now()): boolean => expiry * 1000 <= now;

export const isContinueToken = (token: Token | undefined): boolean =>
  token?.kind === 'preview' || token?.kind === 'warning';

/** The visitor's own query, and the token that came with it. */
export function splitToken(query: string): { query: string; token?: Token } {
  const parts = query.split('&');
  const text = parts.findLast((part) => part.startsWith(TOKEN_PARAMETER))?.slice(TOKEN_PARAMETER.length);
  return { query: parts.filter((part) => !part.startsWith(TOKEN_PARAMETER)).join('&'), token: tryParseToken(text) };
}

/** The inverse of `splitToken`. It adds an `&` even after another, so that the query comes out as it went in. */
export const joinToken = (query: string, token: Token | undefined): string =>
  token ? `${query && `${query}&`}${TOKEN_PARAMETER}${formatToken(token)}` : query;
