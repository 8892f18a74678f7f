import type { Key } from '../../lambdas/api/types.js';

type KeyStatus = 'active' | 'expired' | 'revoked';

export function getKeyStatus({ revoked_at, expires_at }: Key): KeyStatus {
  if (revoked_at) return 'revoked';
  return expires_at && Date.parse(expires_at) <= Date.now() ? 'expired' : 'active';
}

export const isActive = (key: Key): boolean => getKeyStatus(key) === 'active';

/** What people know a key or a session by. */
export function nameKey({ id, person, session, name }: Key): string {
  if (session) return `the session of ${person ?? id}`;
  return `the key ${name ? `“${name}”` : id}${person ? ` made by ${person}` : ''}`;
}
