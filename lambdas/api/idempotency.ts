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
