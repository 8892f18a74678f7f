import type { Webhook } from '../../../lambdas/api/types.js';

/** The person or the key that made a webhook or set its URL. Undefined if that is not known. */
export function nameHolder(webhook: Webhook, role: 'created_by' | 'url_set_by'): string | undefined {
  const id = webhook[role];
  return webhook[`${role}_name`] ?? (id ? `key ${id}` : undefined);
}
