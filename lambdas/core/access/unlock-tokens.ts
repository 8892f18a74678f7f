import { createHmac, timingSafeEqual } from 'node:crypto';
import { TOKEN_PARAMETER } from '../../contract/choose.js';
import { UNLOCK_TOKEN_SECONDS } from '../../contract/lifetimes.js';
import type { LinkId } from '../codes/link-id.js';
import type { HttpEvent } from '../platform/http.js';
import { getViewerNetwork } from './viewer.js';

/** `open`: the visitor may pass. `spent`: the link's clicks are used up, although a cached item may not show it yet. */
export type Pass = 'open' | 'spent';

/** A page that a visitor was given, and the destination on it. */
export interface Shown {
  readonly page: 'preview' | 'warning';
  readonly url: string;
}

type Request = Pick<HttpEvent, 'headers'>;

/** What a token holds for. It is signed, but not sent. */
type Scope = readonly (string | undefined)[];

const TOKEN = /^([a-z]+)\.(\d{1,12})\.([\w-]{43})$/;
const CONTINUE_SECONDS = 1800;

/** The visitor's own query, and the token that came with it. */
export function splitToken(query: string): { query: string; token?: string } {
  const parts = query.split('&');
  const token = parts.findLast((part) => part.startsWith(TOKEN_PARAMETER))?.slice(TOKEN_PARAMETER.length);
  return { query: parts.filter((part) => !part.startsWith(TOKEN_PARAMETER)).join('&'), token };
}

/** The inverse of `splitToken`. It adds an `&` even after another, so that the query comes out as it went in. */
export const joinToken = (query: string, token: string | undefined): string =>
  token ? `${query && `${query}&`}${TOKEN_PARAMETER}${token}` : query;

export const isContinueToken = (token = ''): boolean => /^(preview|warning)\./.test(token);

const getVisitorScope = (link: LinkId, request: Request): Scope => [
  link.key,
  getViewerNetwork(request),
  request.headers['user-agent'],
];

/** A preview keeps nobody out, so its token also works for a visitor whose address has changed. */
const getContinueScope = ({ page, url }: Shown, link: LinkId, request: Request): Scope =>
  page === 'preview' ? [link.key, url] : [...getVisitorScope(link, request), url];

const sign = (secret: string, claim: string, scope: Scope): Buffer =>
  createHmac('sha256', secret)
    .update(JSON.stringify(['unlock', claim, ...scope]))
    .digest();

/** Signs what a visitor has been through, an unlock or a page, for the request to the short URL that follows. */
export class UnlockTokens {
  private readonly secrets: readonly string[];

  /** @param secrets Comma-separated. The first signs, and all are accepted, as with the origin's header. */
  constructor(secrets: string) {
    this.secrets = secrets.split(',');
  }

  /** For one link, one visitor and a few seconds. */
  issue(pass: Pass, link: LinkId, request: Request): string {
    return this.create(pass, UNLOCK_TOKEN_SECONDS, getVisitorScope(link, request));
  }

  verify(token: string | undefined, link: LinkId, request: Request): Pass | undefined {
    return (['open', 'spent'] as const).find((pass) => this.isValid(token, pass, getVisitorScope(link, request)));
  }

  /** For a page's Continue. It holds only for the destination that was shown, and opens no password or click limit. */
  issueContinue(shown: Shown, link: LinkId, request: Request): string {
    return this.create(shown.page, CONTINUE_SECONDS, getContinueScope(shown, link, request));
  }

  /** The page that showed `url`, if the token is from one. */
  verifyContinue(token: string | undefined, url: string, link: LinkId, request: Request): Shown['page'] | undefined {
    const pages = ['preview', 'warning'] as const;
    return pages.find((page) => this.isValid(token, page, getContinueScope({ page, url }, link, request)));
  }

  private create(kind: string, seconds: number, scope: Scope): string {
    const claim = `${kind}.${Math.floor(Date.now() / 1000) + seconds}`;
    return `${claim}.${sign(this.secrets[0] ?? '', claim, scope).toString('base64url')}`;
  }

  private isValid(token: string | undefined, kind: string, scope: Scope): boolean {
    const [, sentKind, expiry, signature = ''] = TOKEN.exec(token ?? '') ?? [];
    if (sentKind !== kind || !expiry || Number(expiry) * 1000 <= Date.now()) return false;
    const sent = Buffer.from(signature, 'base64url');
    return this.secrets.some((secret) => timingSafeEqual(sent, sign(secret, `${kind}.${expiry}`, scope)));
  }
}
