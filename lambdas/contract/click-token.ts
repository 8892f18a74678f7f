// The token that a tracked link adds to its destination. Part of the edge function: see choose.ts for the syntax that may be used.
import { appendQuery } from './choose.js';

export const SIGNATURE_LENGTH = 16;

export interface TrackedClick {
  /** The link's public id. */
  readonly id: string;
  readonly variant: string;
  /** Epoch milliseconds. */
  readonly time: number;
  /** Any text that no other request has. */
  readonly requestId: string;
}

/** What Node's `crypto` module and CloudFront's have in common. */
interface Crypto {
  createHmac(algorithm: 'sha256', key: string): { update(text: string): { digest(encoding: 'base64url'): string } };
}

type Sign = (text: string) => string;

export const createSigner =
  (crypto: Crypto, key: string): Sign =>
  (text) =>
    crypto.createHmac('sha256', key).update(text).digest('base64url').slice(0, SIGNATURE_LENGTH);

/** Letters, digits, `-` and `_`, so that it fits any URL, cookie or payment provider's field unchanged. */
function formatToken(sign: Sign, click: TrackedClick): string {
  const nonce = sign(click.requestId).slice(0, 8);
  const fields = Buffer.from([click.id, click.time, nonce, click.variant].join(' ')).toString('base64url');
  return fields + sign(fields);
}

/** A token that came with the visitor's query, or was pasted with the destination, is another click's and is dropped. */
export function setClickToken(url: string, token: string): string {
  const plain = url.replace(/^([^?#]*\?)([^#]*)/, (_, start: string, query: string) => {
    return start + `&${query}`.replace(/&sl_click(?:=[^&]*)?(?![^&])/g, '').slice(1);
  });
  return appendQuery(plain, `sl_click=${token}`);
}

export const addClickToken = (url: string, sign: Sign, click: TrackedClick): string =>
  setClickToken(url, formatToken(sign, click));
