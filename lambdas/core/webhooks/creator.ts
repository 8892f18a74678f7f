import { randomBytes } from 'node:crypto';
import { DAY_SECONDS } from '../../contract/time.js';
import { webhookLimits } from '../../contract/webhooks.js';
import type { KeyHolder } from '../access/caller.js';
import { ApiError, idempotencyKeyReused } from '../platform/api-error.js';
import { expr } from '../platform/expression.js';
import type { ItemKey, Table } from '../platform/table.js';
import { digest } from '../platform/tokens.js';
import type { WebhookStore } from './store.js';
import { createSecret, type Webhook } from './webhook.js';

const CLAIM_SECONDS = DAY_SECONDS;

export type WebhookFields = Pick<Webhook, 'owner' | 'url' | 'events' | 'tag'>;

interface Claim {
  readonly webhook: string;
  readonly fingerprint: string;
}

/** Creates at most one webhook for each idempotency key. A repeat shows the secret, so a claim is one API key's. */
export async function createWebhook(
  control: Table,
  store: WebhookStore,
  fields: WebhookFields,
  holder: KeyHolder,
  idempotencyKey?: string,
): Promise<Webhook> {
  const made: Webhook = {
    ...fields,
    id: `wh_${randomBytes(10).toString('hex')}`,
    secret: createSecret(),
    created_at: new Date().toISOString(),
    created_by: holder,
    url_set_by: holder,
  };
  // Before the claim, so that a claim without its webhook means that the webhook was deleted.
  await store.insert(made);
  const key = idempotencyKey && { pk: `idempotency#${digest(holder.key_id, idempotencyKey)}`, sk: 'webhook' };
  const webhook = key ? await takeClaim(control, store, key, made) : made;
  if (await store.subscribe(webhook)) return webhook;
  if (key) await control.delete(key);
  await store.delete(webhook);
  throw new ApiError('too_many_webhooks', `An owner may have ${webhookLimits.perOwner} webhooks. Delete one first.`);
}

/** The webhook of the key's first request. If that is another, `made` is removed. */
async function takeClaim(control: Table, store: WebhookStore, key: ItemKey, made: Webhook): Promise<Webhook> {
  const fingerprint = digest(made.owner, made.url, made.events.toSorted(), made.tag);
  const now = Math.floor(Date.now() / 1000);
  const isFree = expr`attribute_not_exists(pk) OR #ttl <= ${now} OR webhook = ${made.id}`;
  if (await control.put({ ...key, webhook: made.id, fingerprint, ttl: now + CLAIM_SECONDS }, isFree)) return made;
  const claim = await control.get<Claim>(key);
  if (!claim) return takeClaim(control, store, key, made);
  await store.delete(made);
  if (claim.fingerprint !== fingerprint) throw idempotencyKeyReused('webhook');
  const first = await store.get(claim.webhook);
  if (first) return first;
  throw new ApiError('webhook_not_found', 'The webhook of this idempotency key has been deleted. Use a new key.');
}
