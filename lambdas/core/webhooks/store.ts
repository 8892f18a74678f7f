import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { SUBSCRIPTION_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { webhookLimits } from '../../contract/webhooks.js';
import { ApiError } from '../platform/api-error.js';
import type { Table } from '../platform/table.js';
import type { Subscriptions } from './subscriptions.js';
import { toWebhookKey, type Webhook } from './webhook.js';

const ID = /^wh_[\da-f]{20}$/;

const byOwnerAndAge = (a: Webhook, b: Webhook): number =>
  a.owner.localeCompare(b.owner) || b.created_at.localeCompare(a.created_at);

/** A webhook's item is written before its subscription and removed after it, so no subscription is without one. */
export class WebhookStore {
  constructor(
    private readonly control: Table,
    private readonly subscriptions: Subscriptions,
  ) {}

  async create(fields: Pick<Webhook, 'owner' | 'url' | 'events' | 'tag'>): Promise<Webhook> {
    const webhook: Webhook = {
      ...fields,
      id: `wh_${randomBytes(10).toString('hex')}`,
      secret: `whsec_${randomBytes(32).toString('base64')}`,
      created_at: new Date().toISOString(),
    };
    await this.control.put({ ...toWebhookKey(webhook.id), ...webhook });
    if (!(await this.subscriptions.add(webhook))) {
      await this.control.delete(toWebhookKey(webhook.id));
      throw new ApiError(
        'too_many_webhooks',
        `An owner may have ${webhookLimits.perOwner} webhooks. Delete one first.`,
      );
    }
    // After this, no instance has a copy of the subscriptions without it. So it gets the caller's next change.
    await sleep(SUBSCRIPTION_CACHE_SECONDS * 1000 + 10);
    return webhook;
  }

  async get(id: string): Promise<Webhook | undefined> {
    return ID.test(id) ? this.control.get<Webhook>(toWebhookKey(id)) : undefined;
  }

  /** All of an owner's, newest first, or a page of everyone's. */
  async list(owner: string | undefined, after?: string): Promise<{ webhooks: Webhook[]; next?: string }> {
    const { subscriptions, next } =
      owner === undefined
        ? await this.subscriptions.readPage(after)
        : { subscriptions: await this.subscriptions.read(owner), next: undefined };
    const webhooks = await this.control.getMany<Webhook>(subscriptions.map(({ id }) => toWebhookKey(id)));
    return { webhooks: webhooks.sort(byOwnerAndAge), next };
  }

  /** Its log is left to expire. */
  async delete(webhook: Webhook): Promise<void> {
    await this.subscriptions.remove(webhook);
    await this.control.delete(toWebhookKey(webhook.id));
  }
}
