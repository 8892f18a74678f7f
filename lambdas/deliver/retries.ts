import { HOUR_MS } from '../contract/time.js';
import { webhookLimits, type WebhookMessage } from '../contract/webhooks.js';
import { getPause, type Webhook } from '../core/webhooks/webhook.js';

const WAIT_MS = { least: 5000, most: HOUR_MS };

const hasFailedForADay = ({ failedAt }: WebhookMessage, now: number): boolean =>
  failedAt !== undefined && now - failedAt >= webhookLimits.retryHours * HOUR_MS;

/**
 * The message with the time of its next attempt, or without one once it has failed for a day. It waits for as long as
 * it has been failing, so the waits double, whether it was attempted or skipped.
 */
export function scheduleRetry<Message extends WebhookMessage>(message: Message, now: number, notBefore = 0): Message {
  if (hasFailedForADay(message, now)) return { ...message, dueAt: undefined };
  const { failedAt = now } = message;
  const wait = Math.min(Math.max(now - failedAt, WAIT_MS.least), WAIT_MS.most);
  return { ...message, failedAt, dueAt: Math.max(now + wait, notBefore) };
}

/** While a webhook is paused for its failures, older events finish their day of retries. A success ends the pause. */
export function mayAttempt(webhook: Webhook, message: WebhookMessage, now: number): boolean {
  const pause = getPause(webhook);
  return !pause || (pause.reason === 'failing' && message.queuedAt < pause.at && !hasFailedForADay(message, now));
}
