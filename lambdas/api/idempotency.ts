import type { HttpEvent } from '../core/platform/http.js';
import { IdempotencyKey } from './schemas/links.js';
import { validate } from './validation.js';

export const describeIdempotencyKey = (what: string) => ({
  'Idempotency-Key': `For 24 hours, a repeat with this key gets the same ${what} and makes no other.`,
});

export function parseIdempotencyKey(event: HttpEvent): string | undefined {
  const sent = event.headers['idempotency-key'];
  return sent === undefined ? undefined : validate(IdempotencyKey, sent, 'Idempotency-Key');
}
