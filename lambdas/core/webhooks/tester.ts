import type { Quotas } from '../access/quotas.js';
import { describeAttempt, type Delivery, type DeliveryLog } from './delivery-log.js';
import type { WebhookHealth } from './health.js';
import { requestRelease, type Enqueue } from './messages.js';
import { createSample } from './sample.js';
import type { Send } from './sender.js';
import type { Webhook } from './webhook.js';

interface Dependencies {
  readonly send: Send;
  readonly health: WebhookHealth;
  readonly log: DeliveryLog;
  readonly quotas: Quotas;
  readonly enqueue: Enqueue;
  readonly baseUrl: string;
}

/** Sends a sample while its caller waits. It is not retried, so its failure does not count towards a pause. */
export class WebhookTester {
  constructor(private readonly dependencies: Dependencies) {}

  async test(webhook: Webhook): Promise<Delivery> {
    const { send, health, log, quotas, enqueue, baseUrl } = this.dependencies;
    await quotas.chargeWebhookTest(webhook.owner);
    const message = createSample(webhook, baseUrl);
    const delivery = describeAttempt(message, await send(webhook, message), { at: message.queuedAt });
    if (delivery.succeeded) {
      await health.recover(webhook);
      await requestRelease(enqueue, webhook);
    }
    await log.append(webhook.id, [delivery]);
    return delivery;
  }
}
