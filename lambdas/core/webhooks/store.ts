import { setTimeout as sleep } from 'node:timers/promises';
import { SUBSCRIPTION_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { webhookPartitions } from '../../contract/webhooks.js';
import { expr, type Expression } from '../platform/expression.js';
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

  /** It gets no events until `subscribe`. */
  async insert(webhook: Webhook): Promise<void> {
    await this.control.put({ ...toWebhookKey(webhook.id), ...webhook });
  }

  /** Makes its subscription what its item now says. False if its owner has too many. */
  async subscribe(webhook: Webhook): Promise<boolean> {
    if (!(await this.subscriptions.set(webhook, () => this.get(webhook.id)))) return false;
    // After this, no instance has an older copy of the subscriptions. So it gets the caller's next change.
    await sleep(SUBSCRIPTION_CACHE_SECONDS * 1000 + 10);
    return true;
  }

  /** An attribute that is undefined is removed. False if the webhook is gone, or the condition did not hold. */
  change({ id }: Webhook, attributes: Partial<Webhook>, condition?: Expression): Promise<boolean> {
    const when = condition ? expr`attribute_exists(pk) AND ${condition}` : expr`attribute_exists(pk)`;
    const changes = { ...attributes, changed_at: new Date().toISOString() };
    return this.control.setAttributes(toWebhookKey(id), changes, when);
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

  /** Everyone's, with those that are still being created. */
  async listAll(): Promise<Webhook[]> {
    return (await this.control.list<Webhook>(webhookPartitions.webhooks)).sort(byOwnerAndAge);
  }

  /** Its log and its backlog are left to expire. */
  async delete(webhook: Webhook): Promise<void> {
    const unsubscribe = () => this.subscriptions.set(webhook, () => undefined);
    await unsubscribe();
    await this.control.delete(toWebhookKey(webhook.id));
    // A change that was under way may have subscribed it again.
    await unsubscribe();
  }
}
