import type { Quotas } from '../access/quotas.js';
import type { Table } from '../platform/table.js';
import { describeAttempt, type Delivery, type DeliveryLog } from './delivery-log.js';
import { WebhookHealth } from './health.js';
import { requestRelease, type Enqueue } from './messages.js';
import { createSample } from './sample.js';
import type { Send } from './sender.js';
import type { Webhook } from './webhook.js';

interface Dependencies {
  readonly sendWebhook: Send;
  readonly control: Table;
  readonly deliveryLog: DeliveryLog;
  readonly quotas: Quotas;
  readonly enqueue: Enqueue;
  readonly baseUrl: string;
}

/** Sends a sample while its caller waits. It is not retried, so its failure does not count towards a pause. */
export async function testWebhook(dependencies: Dependencies, webhook: Webhook): Promise<Delivery> {
  const { sendWebhook, control, deliveryLog, quotas, enqueue, baseUrl } = dependencies;
  await quotas.chargeWebhookTest(webhook.owner);
  const message = createSample(webhook, baseUrl);
  const delivery = describeAttempt(message, await sendWebhook(webhook, message), { at: message.queuedAt });
  if (delivery.succeeded) {
    await new WebhookHealth(control).recover(webhook);
    await requestRelease(enqueue, webhook);
  }
  await deliveryLog.append(webhook.id, [delivery]);
  return delivery;
}
