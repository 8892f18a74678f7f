import { expireIn } from '../../contract/tables.js';
import { DAY_SECONDS } from '../../contract/time.js';
import { webhookLimits, webhookPartitions, type WebhookMessage } from '../../contract/webhooks.js';
import { expr } from '../platform/expression.js';
import type { Table } from '../platform/table.js';
import type { Outcome } from './sender.js';
import { toWebhookKey } from './webhook.js';

/** An attempt as the API shows it. `dueAt` is the time of the next one. */
export const describeAttempt = (
  { id, payload, attempts }: WebhookMessage,
  { status, error, durationMs }: Outcome,
  { at, dueAt }: { at: number; dueAt?: number },
) => ({
  message_id: id,
  event: payload.type,
  test: payload.test === true,
  at: new Date(at).toISOString(),
  attempt: attempts + 1,
  succeeded: error === undefined,
  response_status: status ?? null,
  error: error ?? null,
  duration_ms: durationMs,
  next_attempt_at: dueAt === undefined ? null : new Date(dueAt).toISOString(),
});

export type Delivery = ReturnType<typeof describeAttempt>;

interface LogItem {
  readonly position: number;
  readonly delivery: Delivery;
  readonly ttl: number;
}

/** Each webhook's latest attempts, in a ring of items: a new one replaces the oldest. */
export class DeliveryLog {
  constructor(private readonly control: Table) {}

  async append(webhookId: string, deliveries: readonly Delivery[]): Promise<void> {
    const counter = await this.control.update<{ logged: number }>(
      toWebhookKey(webhookId),
      expr`ADD logged ${deliveries.length}`,
      { when: expr`attribute_exists(pk)`, returns: 'UPDATED_NEW' },
    );
    if (!counter) return;
    const ttl = expireIn(webhookLimits.logDays * DAY_SECONDS);
    await Promise.all(
      deliveries.map((delivery, index) => {
        const position = counter.logged - deliveries.length + index;
        const key = { pk: webhookPartitions.log + webhookId, sk: String(position % webhookLimits.logLength) };
        return this.control.put({ ...key, position, delivery, ttl });
      }),
    );
  }

  /** Newest first. */
  async list(webhookId: string): Promise<Delivery[]> {
    const items = await this.control.list<LogItem>(webhookPartitions.log + webhookId);
    return items
      .filter((item) => item.ttl > Date.now() / 1000)
      .sort((a, b) => b.position - a.position)
      .map(({ delivery }) => delivery);
  }
}
