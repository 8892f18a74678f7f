import { webhookLimits } from '../../contract/webhooks.js';
import type { Quotas } from '../access/quotas.js';
import type { ClickPosition } from '../clicks/click-list.js';
import type { Interval } from '../clicks/query.js';
import type { ClickStats } from '../clicks/stats.js';
import { ApiError } from '../platform/api-error.js';
import { createMessages } from './click-events.js';
import type { Enqueue } from './messages.js';
import { toClickEvents, type EventContext } from './stored-clicks.js';
import { wants } from './subscriptions.js';
import { getPause, type Webhook } from './webhook.js';

/** A tag may be on few of its owner's clicks, so a page looks through more of them than it sends. */
const SEARCHED_FOR_TAG = 10 * webhookLimits.replayPage;

interface Dependencies extends Omit<EventContext, 'canRead'> {
  readonly stats: ClickStats;
  readonly quotas: Quotas;
  readonly enqueue: Enqueue;
}

function checkReplayable(webhook: Webhook): void {
  if (!webhook.events.includes('link.clicked')) {
    throw new ApiError('webhook_conflict', 'This webhook does not get clicks. Add link.clicked to its events first.');
  }
  if (getPause(webhook)) throw new ApiError('webhook_conflict', 'This webhook is paused. Resume it first.');
}

/**
 * Queues one page of a period's clicks for a webhook, the latest page first. The owner's rate limit keeps the queue,
 * which all owners share, from being filled faster than a slow endpoint empties it.
 */
export async function replayClicks(
  dependencies: Dependencies,
  webhook: Webhook,
  period: Interval,
  after?: ClickPosition,
): Promise<{ clicks: number; complete_from: string | null; next?: ClickPosition }> {
  const { stats, quotas, enqueue } = dependencies;
  const { owner, tag } = webhook;
  checkReplayable(webhook);
  await quotas.chargeReplayPage(owner);

  const limit = tag === undefined ? webhookLimits.replayPage : SEARCHED_FOR_TAG;
  const found = await stats.list({ owner }, { ...period, limit, after });
  const events = await toClickEvents(found.clicks, { ...dependencies, canRead: (link) => link.owner === owner });
  const wanted = events.filter(({ tags }) => wants(webhook, 'link.clicked', tags));
  const page = wanted.slice(0, webhookLimits.replayPage);
  await enqueue(createMessages(webhook, page.toReversed()));

  const last = wanted.length > page.length ? page.at(-1) : undefined;
  const next = last ? { time: Date.parse(last.at), id: last.id } : found.next;
  return { clicks: page.length, complete_from: found.complete_from, next };
}
