import * as z from 'zod';
import type { HttpEvent } from '../core/platform/http.js';
import { IdempotencyKey } from './schemas/links.js';
import { validate } from './validation.js';

export const describeIdempotencyKey = (what: string) => ({
  'Idempotency-Key': `For 24 hours, a repeat with this key gets the same ${what} and makes no other.`,
});

const Header = z.object({ 'Idempotency-Key': IdempotencyKey.optional() });

export function parseIdempotencyKey(event: HttpEvent): string | undefined {
  return validate(Header, { 'Idempotency-Key': event.headers['idempotency-key'] }, 'The header')['Idempotency-Key'];
}

export const ifMatchHeader = { 'If-Match': 'Act only if the link still has this ETag.' };

/** Accepts weak and unquoted ETags too: CloudFront weakens an ETag when it compresses, and shells strip quotes. */
export function parseIfMatch(event: HttpEvent): number[] | undefined {
  const sent = event.headers['if-match']?.trim();
  if (sent === undefined || sent === '*') return undefined;
  return sent.split(',').map((tag) => Number(/^(?:W\/)?"?(\d+)"?$/.exec(tag.trim())?.[1]));
}
