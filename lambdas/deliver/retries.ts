import { webhookLimits, type WebhookMessage } from '../contract/webhooks.js';

const WAIT_MS = { least: 5000, most: 3_600_000 };

/**
 * The message as it goes back to the queue, or undefined once it has failed for a day. It waits for as long as it has
 * been failing, so the waits double, whether it was attempted or skipped.
 */
export function scheduleRetry(message: WebhookMessage, now: number): WebhookMessage | undefined {
  const { failedAt = now } = message;
  if (now - failedAt >= webhookLimits.retryHours * 3_600_000) return undefined;
  return { ...message, failedAt, dueAt: now + Math.min(Math.max(now - failedAt, WAIT_MS.least), WAIT_MS.most) };
}
