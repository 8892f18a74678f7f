import type { CountedBatch } from '../core/clicks/counted-batch.js';
import { requireEnv } from '../core/platform/config.js';
import { createDocumentClient, Table } from '../core/platform/table.js';
import { announceClicks } from '../core/webhooks/click-events.js';
import { webhookQueue } from '../core/webhooks/messages.js';
import { Subscriptions } from '../core/webhooks/subscriptions.js';

const webhooks = {
  subscriptions: new Subscriptions(new Table(createDocumentClient(), requireEnv('controlTable'))),
  enqueue: webhookQueue(requireEnv('webhookQueueUrl')),
};

/** Hands a batch's clicks to the webhook queue and the export. If this fails, the batch must be delivered again. */
export async function sendClicks(batch: CountedBatch): Promise<void> {
  await announceClicks(webhooks, batch);
}
