// Reads the tokens that `addClickToken` makes.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { createSigner, SIGNATURE_LENGTH } from '../../contract/click-token.js';
import { LinkId } from '../codes/link-id.js';

export interface ClickToken {
  readonly id: LinkId;
  readonly time: number;
  readonly nonce: string;
  readonly variant: string;
  /** Nothing else in the token can be trusted until this holds for its link's key. */
  isSignedWith(key: string): boolean;
}

const FIELDS = /^(\S+) (\d{1,15}) (\S+) (.+)$/s;

export function tryParseClickToken(token: string): ClickToken | undefined {
  if (!/^[\w-]+$/.test(token)) return undefined;
  const [fields, signature] = [token.slice(0, -SIGNATURE_LENGTH), token.slice(-SIGNATURE_LENGTH)];
  const [, link = '', time, nonce, variant] = FIELDS.exec(Buffer.from(fields, 'base64url').toString()) ?? [];
  const id = LinkId.tryParse(link);
  if (!id || !nonce || !variant) return undefined;
  const isSignedWith = (key: string) =>
    timingSafeEqual(Buffer.from(createSigner({ createHmac }, key)(fields)), Buffer.from(signature));
  return { id, time: Number(time), nonce, variant, isSignedWith };
}
