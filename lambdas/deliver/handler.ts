import middy from '@middy/core';
import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import type { WebhookMessage } from '../contract/webhooks.js';
import { requireEnv } from '../core/platform/config.js';
import { createDynamoClient, Table } from '../core/platform/table.js';
import { logger, withLogContext } from '../core/platform/telemetry.js';
import { withDeadline } from '../core/platform/timeout.js';
import { DeliveryLog } from '../core/webhooks/delivery-log.js';
import { WebhookHealth } from '../core/webhooks/health.js';
import { webhookQueue } from '../core/webhooks/messages.js';
import { createSender } from '../core/webhooks/sender.js';
import { readNetwork } from '../core/webhooks/target.js';
import { toWebhookKey, type Webhook } from '../core/webhooks/webhook.js';
import { Dispatcher } from './dispatcher.js';

const control = new Table(createDynamoClient(), requireEnv('controlTable'));
const dispatcher = new Dispatcher({
  send: createSender(readNetwork()),
  health: new WebhookHealth(control),
  log: new DeliveryLog(control),
  requeue: webhookQueue(requireEnv('webhookRetryQueueUrl')),
});

function tryParseMessage({ body }: SQSRecord): WebhookMessage | undefined {
  try {
    const message = JSON.parse(body) as WebhookMessage;
    return typeof message.webhookId === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Serves all of a batch's webhooks at once. An endpoint's failure is not reported to SQS, because its retry is a new
 * message. So only our own failures lead to the dead-letter queue.
 */
async function deliver({ Records }: SQSEvent): Promise<SQSBatchResponse> {
  const messages = Records.map(tryParseMessage);
  if (messages.includes(undefined)) logger.error('A webhook message was not understood');
  const failed = new Set<string | undefined>([undefined]);

  async function serve(id: string): Promise<void> {
    try {
      // Never cached, so that a deleted webhook gets nothing more.
      const webhook = await control.get<Webhook>(toWebhookKey(id));
      const own = messages.flatMap((message) => (message?.webhookId === id ? message : []));
      if (webhook) await dispatcher.dispatch(webhook, own);
    } catch (error) {
      logger.error("A webhook's messages will be delivered again", { error, webhook: id });
      failed.add(id);
    }
  }

  await Promise.all(Array.from(new Set(messages.flatMap((message) => message?.webhookId ?? [])), serve));
  const returned = Records.filter((_, index) => failed.has(messages[index]?.webhookId));
  return { batchItemFailures: returned.map(({ messageId }) => ({ itemIdentifier: messageId })) };
}

export const handler = withLogContext(() => 'deliver', withDeadline(middy(deliver)));
