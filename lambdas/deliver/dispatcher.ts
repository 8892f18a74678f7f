import type { WebhookMessage } from '../contract/webhooks.js';
import { countMetric, logger } from '../core/platform/telemetry.js';
import { describeAttempt, type DeliveryLog } from '../core/webhooks/delivery-log.js';
import { isSkipped, isSlow, type WebhookHealth } from '../core/webhooks/health.js';
import type { Enqueue } from '../core/webhooks/messages.js';
import type { Send } from '../core/webhooks/sender.js';
import type { Webhook } from '../core/webhooks/webhook.js';
import { scheduleRetry } from './retries.js';

interface Dependencies {
  readonly send: Send;
  readonly health: WebhookHealth;
  readonly log: DeliveryLog;
  /** To the retry queue. */
  readonly requeue: Enqueue;
}

/**
 * Decides what becomes of one webhook's messages. The queue of first attempts waits for a slow endpoint only once:
 * from then on its messages move to the retry queue, where one that times out is mostly skipped.
 */
export class Dispatcher {
  constructor(private readonly dependencies: Dependencies) {}

  /** When this resolves, each message has been delivered, queued again or dropped. */
  async dispatch(webhook: Webhook, messages: readonly WebhookMessage[]): Promise<void> {
    const now = Date.now();
    const wanted = messages.filter(({ queuedAt }) => queuedAt < (webhook.paused_at ?? Infinity));
    const mustWait = ({ dueAt }: WebhookMessage) => (dueAt === undefined ? isSlow(webhook, now) : dueAt > now);
    const waiting = wanted.filter(mustWait).map((message) => ({ dueAt: now, ...message }));
    const due = wanted.filter((message) => !mustWait(message));

    const failed = due.length === 0 || isSkipped(webhook, now) ? due : await this.attempt(webhook, due, now);
    const retries = failed.map((message) => scheduleRetry(message, now));
    await this.dependencies.requeue([...waiting, ...retries.filter((retry) => retry !== undefined)]);
    const expired = failed.filter((_, index) => !retries[index]);
    if (expired.length > 0) await this.giveUp(webhook, expired);
  }

  /** Sends them all at once, and returns those that failed. */
  private async attempt(webhook: Webhook, messages: WebhookMessage[], now: number): Promise<WebhookMessage[]> {
    const { send, health, log } = this.dependencies;
    const results = await Promise.all(
      messages.map(async (message) => ({ message, ...(await send(webhook, message)) })),
    );
    const deliveries = results.map(({ message, ...outcome }) => {
      const retry = outcome.error === undefined ? undefined : scheduleRetry(message, now);
      return describeAttempt(message, outcome, { at: now, dueAt: retry?.dueAt });
    });
    try {
      await health.record(webhook, results, now);
      await log.append(webhook.id, deliveries);
    } catch (error) {
      // To fail here would send again what has just been delivered.
      logger.warn('Attempts could not be recorded', { error, webhook: webhook.id });
    }
    return results.flatMap(({ message, error }) => (error ? { ...message, attempts: message.attempts + 1 } : []));
  }

  private async giveUp(webhook: Webhook, expired: readonly WebhookMessage[]): Promise<void> {
    const fields = { webhook: webhook.id, owner: webhook.owner };
    logger.warn('Messages failed for a day, and were dropped', { ...fields, ids: expired.map(({ id }) => id) });
    const since = Math.max(...expired.map(({ failedAt = 0 }) => failedAt));
    if (!(await this.dependencies.health.pause(webhook, since))) return;
    logger.warn('A webhook was paused', fields);
    countMetric('WebhookPaused');
  }
}
