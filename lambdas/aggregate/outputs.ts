import type { CountedBatch } from '../core/clicks/counted-batch.js';
import { readEnv, requireEnv } from '../core/platform/config.js';
import { createDynamoClient, Table } from '../core/platform/table.js';
import { announceClicks } from '../core/webhooks/click-events.js';
import { webhookQueue } from '../core/webhooks/messages.js';
import { Subscriptions } from '../core/webhooks/subscriptions.js';
import { ClickExport } from './export.js';

const webhooks = {
  subscriptions: new Subscriptions(new Table(createDynamoClient(), requireEnv('controlTable'))),
  enqueue: webhookQueue(requireEnv('webhookQueueUrl')),
};

const bucket = readEnv('exportBucket');
const clickExport = bucket === undefined ? undefined : new ClickExport(bucket);

/** Hands a batch's clicks to the webhook queue and the export. If this fails, the batch must be delivered again. */
export async function sendClicks(batch: CountedBatch): Promise<void> {
  // The export is first because repeating it is harmless. While S3 is down, webhooks would get each retry's clicks.
  await clickExport?.write(batch);
  await announceClicks(webhooks, batch);
}
