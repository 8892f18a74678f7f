import type { Table } from '../platform/table.js';
import type { Outcome } from './sender.js';
import { toWebhookKey, type Webhook } from './webhook.js';

/** An endpoint that takes longer than this is kept out of the others' way for `SLOW_FOR_MS`. */
const SLOW_MS = 1000;
const SLOW_FOR_MS = 15 * 60_000;

/** After a timeout, an endpoint is skipped for as long as it has been failing, within these bounds. */
const SKIP_MS = { least: 10_000, most: 5 * 60_000 };

const REMOVE_FAILURE = 'REMOVE failing_since, paused_at, last_error, skip_until';

export const isSlow = (webhook: Webhook, now: number): boolean =>
  webhook.skip_until !== undefined || now < (webhook.slow_until ?? 0);

export const isSkipped = (webhook: Webhook, now: number): boolean => now < (webhook.skip_until ?? 0);

/** Keeps what is known of each endpoint in its webhook's item. No update brings a deleted webhook back. */
export class WebhookHealth {
  constructor(private readonly control: Table) {}

  /** For attempts that were all made at `now`. One success shows that the endpoint is alive. */
  async record(webhook: Webhook, outcomes: readonly Outcome[], now: number): Promise<void> {
    if (outcomes.some(({ durationMs }) => durationMs > SLOW_MS)) {
      await this.update(webhook, 'SET slow_until = :until', { ':until': now + SLOW_FOR_MS });
    }
    if (outcomes.some(({ error }) => error === undefined)) {
      if (webhook.failing_since !== undefined) await this.resume(webhook);
      return;
    }
    const failure = 'SET failing_since = if_not_exists(failing_since, :now), last_error = :error';
    const values = { ':now': now, ':error': outcomes.at(-1)?.error };
    if (outcomes.some(({ timedOut }) => timedOut)) {
      const skip = Math.min(Math.max(now - (webhook.failing_since ?? now), SKIP_MS.least), SKIP_MS.most);
      await this.update(webhook, `${failure}, skip_until = :until`, { ...values, ':until': Date.now() + skip });
    } else {
      await this.update(webhook, failure, values);
    }
  }

  /** Pauses it if nothing has succeeded since `since`. False if something has, or it was paused already. */
  async pause({ id }: Webhook, since: number): Promise<boolean> {
    const paused = await this.control.update({
      Key: toWebhookKey(id),
      UpdateExpression: 'SET paused_at = :now',
      ConditionExpression: 'failing_since <= :since AND attribute_not_exists(paused_at)',
      ExpressionAttributeValues: { ':now': Date.now(), ':since': since },
    });
    return paused !== undefined;
  }

  /** Forgets its failures. Undefined if it has been deleted. */
  resume(webhook: Webhook): Promise<Webhook | undefined> {
    return this.update(webhook, REMOVE_FAILURE);
  }

  private update({ id }: Webhook, expression: string, values?: Record<string, unknown>): Promise<Webhook | undefined> {
    return this.control.update<Webhook>({
      Key: toWebhookKey(id),
      UpdateExpression: expression,
      ConditionExpression: 'attribute_exists(pk)',
      ExpressionAttributeValues: values,
      ReturnValues: 'ALL_NEW',
    });
  }
}
