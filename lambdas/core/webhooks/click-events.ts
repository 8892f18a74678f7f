import type { ClickEvent } from '../../contract/click-event.js';
import { webhookLimits, type WebhookMessage } from '../../contract/webhooks.js';
import type { CountedBatch } from '../clicks/counted-batch.js';
import { groupBy } from '../clicks/group-by.js';
import { chunkBySize } from '../platform/chunks.js';
import { countMessageBytes } from '../platform/queue.js';
import { createMessage, type Enqueue } from './messages.js';
import { wants, type Subscription, type Subscriptions } from './subscriptions.js';

/** A hundred clicks are about 35 KB, but long tags can make them twenty times that. */
const MAX_CLICKS_BYTES = 200_000;

export function createMessages(subscription: Subscription, owned: readonly ClickEvent[] = []): WebhookMessage[] {
  const wanted = owned.filter(({ tags }) => wants(subscription, 'link.clicked', tags));
  const limit = { count: webhookLimits.clicksPerMessage, size: MAX_CLICKS_BYTES };
  return chunkBySize(wanted, countMessageBytes, limit).map((clicks) =>
    createMessage(
      subscription,
      { type: 'link.clicked', timestamp: new Date().toISOString(), data: { clicks } },
      clicks.map(({ id }) => id),
    ),
  );
}

/** Queues a batch's clicks for the webhooks that want them. Nothing is cached, so a new webhook gets the next click. */
export async function announceClicks(
  { subscriptions, enqueue }: { subscriptions: Subscriptions; enqueue: Enqueue },
  batch: CountedBatch,
): Promise<void> {
  const page = await subscriptions.readPage();
  const isAll = page.next === undefined;
  if (isAll && !page.subscriptions.some(({ events }) => events.includes('link.clicked'))) return;
  const byPeople = batch.listEvents().flatMap(({ bot, ...click }) => (bot ? [] : click));
  const clicks = groupBy(byPeople, ({ owner }) => owner);
  const owners = [...clicks.keys()].filter((owner) => owner !== null);
  const candidates = isAll ? page.subscriptions : await subscriptions.readMany(owners);
  await enqueue(candidates.flatMap((subscription) => createMessages(subscription, clicks.get(subscription.owner))));
}
