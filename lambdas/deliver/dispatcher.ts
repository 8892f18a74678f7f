import { HOUR_MS } from '../contract/time.js';
import { countMetric, logger } from '../core/platform/telemetry.js';
import { describeAttempt, type DeliveryLog } from '../core/webhooks/delivery-log.js';
import { isSkipped, isSlow, type WebhookHealth } from '../core/webhooks/health.js';
import { requestRelease, type Enqueue } from '../core/webhooks/messages.js';
import { isGone, type Send } from '../core/webhooks/sender.js';
import { getPause, type Webhook } from '../core/webhooks/webhook.js';
import type { Backlog, Pending } from './backlog.js';
import { mayAttempt, scheduleRetry } from './retries.js';

/** How long after a resume a redelivery may be of a batch that failed before it could ask for a release. */
const RECENT_MS = HOUR_MS;

interface Dependencies {
  readonly read: (id: string) => Promise<Webhook | undefined>;
  readonly send: Send;
  readonly health: WebhookHealth;
  readonly log: DeliveryLog;
  readonly backlog: Backlog;
  /** To the retry queue. */
  readonly requeue: Enqueue;
}

interface Attempts {
  readonly delivered: Pending[];
  /** Each has the time of its retry, unless it has failed for a day. */
  readonly failed: Pending[];
  readonly hasRecovered?: boolean;
}

function reportPause({ id, owner }: Webhook): void {
  logger.warn('A webhook was paused', { webhook: id, owner });
  countMetric('WebhookPaused');
}

/**
 * Decides what becomes of one webhook's messages. The queue of first attempts waits for a slow endpoint only once:
 * from then on its messages move to the retry queue, where one that times out is mostly skipped.
 */
export class Dispatcher {
  constructor(private readonly dependencies: Dependencies) {}

  /**
   * When this resolves, each message has been delivered, queued again, put in the backlog or dropped.
   *
   * @param isRedelivery An earlier call for them may have failed half way.
   */
  async dispatch(webhook: Webhook, messages: readonly Pending[], isRedelivery = false): Promise<void> {
    const { read, backlog, requeue } = this.dependencies;
    const now = Date.now();
    const { held, slow, due } = sort(webhook, messages, now);
    const { delivered, failed, hasRecovered } = await this.attempt(webhook, due, now);
    const expired = failed.filter(({ dueAt }) => dueAt === undefined);
    const since = Math.max(...expired.map(({ failedAt = 0 }) => failedAt));
    if (expired.length > 0 && (await this.dependencies.health.pause(webhook, since))) reportPause(webhook);

    await requeue(slow);
    await backlog.hold([...held, ...failed]);
    // If it has been resumed meanwhile, that release may have come too early for these.
    const current = held.length + failed.length > 0 ? await read(webhook.id) : webhook;
    const isPaused = current !== undefined && getPause(current) !== undefined;
    const wasResumed = current?.resumed_at !== webhook.resumed_at;
    const mayOweRelease = isRedelivery && now - (webhook.resumed_at ?? 0) < RECENT_MS;
    if (hasRecovered || (!isPaused && (wasResumed || mayOweRelease))) await requestRelease(requeue, webhook);

    const dropped = isPaused || wasResumed ? [] : expired;
    if (dropped.length > 0) {
      const ids = dropped.map(({ id }) => id);
      logger.warn('Messages failed for a day while others succeeded, and were dropped', { webhook: webhook.id, ids });
    }
    await backlog.remove([...delivered.filter(({ turn }) => turn ?? isRedelivery), ...dropped]);
  }

  /** Sends them all at once, unless the endpoint is being skipped. */
  private async attempt(webhook: Webhook, messages: Pending[], now: number): Promise<Attempts> {
    if (messages.length === 0 || isSkipped(webhook, now)) {
      return { delivered: [], failed: messages.map((message) => scheduleRetry(message, now, webhook.retry_after)) };
    }
    const { send, health, log } = this.dependencies;
    const results = await Promise.all(
      messages.map(async (message) => {
        const outcome = await send(webhook, message);
        const attempted = { ...message, attempts: message.attempts + 1 };
        const retry = outcome.error === undefined ? undefined : scheduleRetry(attempted, now, outcome.retryAfter);
        const dueAt = isGone(outcome) ? undefined : retry?.dueAt;
        return { ...outcome, message, retry, delivery: describeAttempt(message, outcome, { at: now, dueAt }) };
      }),
    );
    let change;
    try {
      change = await health.record(webhook, results, now);
      if (change === 'paused') reportPause(webhook);
      const deliveries = results.map(({ delivery }) => delivery);
      await log.append(webhook.id, deliveries);
    } catch (error) {
      // To fail here would send again what has just been delivered.
      logger.warn('Attempts could not be recorded', { error, webhook: webhook.id });
    }
    return {
      delivered: results.flatMap(({ message, retry }) => (retry ? [] : message)),
      failed: results.flatMap(({ retry }) => retry ?? []),
      hasRecovered: change === 'recovered',
    };
  }
}

/** Into those for the backlog, those for the retry queue, and those to send now. */
function sort(webhook: Webhook, messages: readonly Pending[], now: number) {
  const sorted: Record<'held' | 'slow' | 'due', Pending[]> = { held: [], slow: [], due: [] };
  for (const given of messages) {
    const message = (given.failedAt ?? now) < (webhook.resumed_at ?? 0) ? { ...given, failedAt: undefined } : given;
    if (!mayAttempt(webhook, message, now)) sorted.held.push({ ...message, dueAt: undefined });
    else if (message.dueAt === undefined && isSlow(webhook, now)) sorted.slow.push({ ...message, dueAt: now });
    else sorted[(message.dueAt ?? now) > now ? 'held' : 'due'].push(message);
  }
  return sorted;
}
