import { isDeepStrictEqual } from 'node:util';
import { SUBSCRIPTION_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { hasTag } from '../../contract/search.js';
import { webhookLimits, webhookPartitions, type WebhookEvent } from '../../contract/webhooks.js';
import { unavailable } from '../platform/api-error.js';
import { ifUnchanged, type Table } from '../platform/table.js';
import { ttlCache } from '../platform/ttl-cache.js';
import type { Webhook } from './webhook.js';

/** What a webhook wants. It has neither the address nor the secret. */
export type Subscription = Pick<Webhook, 'id' | 'owner' | 'events' | 'tag'>;

interface OwnerItem {
  readonly sk: string;
  /** Each member is JSON. */
  readonly webhooks?: ReadonlySet<string>;
}

const OWNERS_PER_PAGE = 100;
const MAX_CONFLICTS = 50;

const toKey = (owner: string) => ({ pk: webhookPartitions.subscriptions, sk: owner });

const toMember = ({ id, events, tag }: Subscription): string => JSON.stringify({ id, events, tag });

const parseItem = ({ sk: owner, webhooks }: OwnerItem): Subscription[] =>
  Array.from(webhooks ?? [], (member) => ({ ...(JSON.parse(member) as Omit<Subscription, 'owner'>), owner }));

export const wants = ({ events, tag }: Subscription, event: WebhookEvent, tags: readonly string[] = []): boolean =>
  events.includes(event) && (tag === undefined || hasTag(tags, tag));

/** One item for each owner who has webhooks. One read tells who wants an event, and one condition keeps the limit. */
export class Subscriptions {
  private readonly cache = ttlCache<Promise<Subscription[]>>(10_000, SUBSCRIPTION_CACHE_SECONDS);

  constructor(private readonly control: Table) {}

  async read(owner: string): Promise<Subscription[]> {
    const item = await this.control.get<OwnerItem>(toKey(owner));
    return item ? parseItem(item) : [];
  }

  /** The promise is cached, so that a copy's age counts from the start of its read. */
  readCached(owner: string): Promise<Subscription[]> {
    const cached = this.cache.get(owner);
    if (cached) return cached;
    const read = this.read(owner);
    this.cache.set(owner, read);
    read.catch(() => this.cache.delete(owner));
    return read;
  }

  async readMany(owners: readonly string[]): Promise<Subscription[]> {
    return (await this.control.getMany<OwnerItem>(owners.map(toKey))).flatMap(parseItem);
  }

  /** Everyone's, by owner. `next` is the owner to continue after. */
  async readPage(after?: string): Promise<{ subscriptions: Subscription[]; next?: string }> {
    const { items, next } = await this.control.page<OwnerItem>(webhookPartitions.subscriptions, OWNERS_PER_PAGE, after);
    return { subscriptions: items.flatMap(parseItem), next };
  }

  /**
   * Makes one webhook's subscription what `load` gives, which is undefined for none. It loads after each read of the
   * owner's item, and writes only over that, so the last of racing changes holds. False if the owner has too many.
   */
  async set({ id, owner }: Subscription, load: () => Promise<Subscription | undefined> | undefined): Promise<boolean> {
    const key = toKey(owner);
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const item = await this.control.get<OwnerItem>(key);
      const others = (item ? parseItem(item) : []).filter((each) => each.id !== id);
      const wanted = await load();
      const webhooks = new Set([...others, ...(wanted ? [wanted] : [])].map(toMember));
      if (webhooks.size > webhookLimits.perOwner) return false;
      this.cache.delete(owner);
      if (isDeepStrictEqual(webhooks, new Set(item?.webhooks))) return true;
      const when = ifUnchanged('webhooks', item?.webhooks);
      await (webhooks.size > 0 ? this.control.put({ ...key, webhooks }, when) : this.control.delete(key, when));
    }
    throw unavailable();
  }
}
