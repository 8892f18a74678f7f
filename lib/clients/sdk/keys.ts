import type { Key, Me, Webhook } from '../../../lambdas/api/types.js';
import { can } from '../../../lambdas/contract/permissions.js';
import type { ApiClient } from './api-client.js';

type KeyStatus = 'active' | 'suspended' | 'expired' | 'revoked';

export function getKeyStatus({ revoked_at, expires_at, suspended }: Key): KeyStatus {
  if (revoked_at) return 'revoked';
  if (expires_at && Date.parse(expires_at) <= Date.now()) return 'expired';
  return suspended ? 'suspended' : 'active';
}

/** A suspended key is among them, because it works again if its person gets its team back. */
export const isActive = (key: Key): boolean => ['active', 'suspended'].includes(getKeyStatus(key));

/** The webhooks that revoking a key would pause, as far as `me` may see them. */
export async function listWebhooksOfKey(api: ApiClient, me: Me, id: string): Promise<Webhook[]> {
  if (!can(me, 'manageWebhooks', me)) return [];
  const { webhooks } = await api.listWebhooks(can(me, 'manageWebhooks') ? '*' : undefined);
  return webhooks.filter(({ url_set_by }) => url_set_by === id);
}

/** What people know a key or a session by. */
export function nameKey({ id, person, session, name }: Key): string {
  if (session) return `the session of ${person ?? id}`;
  return `the key ${name ? `“${name}”` : id}${person ? ` made by ${person}` : ''}`;
}
