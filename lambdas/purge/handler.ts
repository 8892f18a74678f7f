import { CloudFrontClient } from '@aws-sdk/client-cloudfront';
import middy from '@middy/core';
import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { AWS_CLIENT_CONFIG } from '../core/platform/aws-client.js';
import { config, readEnv, requireEnv } from '../core/platform/config.js';
import { createDynamoClient, Table } from '../core/platform/table.js';
import { countMetric, logger, withLogContext } from '../core/platform/telemetry.js';
import { withDeadline } from '../core/platform/timeout.js';
import { PurgeBudget } from './budget.js';
import { Invalidator } from './invalidator.js';
import { parseMessage, selectDomain } from './message.js';
import { Purger } from './purger.js';

const control = new Table(createDynamoClient(), requireEnv('controlTable'));
const cloudFront = new CloudFrontClient(AWS_CLIENT_CONFIG);
const budget = new PurgeBudget(control, config.purgesPerHour);

/** A link of a domain that is not listed has no distribution, and so no copies. */
const purgers = [
  [undefined, requireEnv('distributionId')],
  ...(readEnv('domainDistributions')?.split(',') ?? []).map((pair) => pair.split('=')),
].map(([domain, id = '']) => ({ domain, purger: new Purger(new Invalidator(cloudFront, id), budget) }));

/**
 * A message that is not understood fails alone. It is retried, and then raises an alarm from the dead-letter queue.
 * One that waits for a wildcard also goes back to the queue, which delivers it again in a minute.
 */
async function purge({ Records }: SQSEvent): Promise<SQSBatchResponse> {
  const messages = Records.map(parseMessage);
  const failed = new Set(messages.flatMap(({ isComplete, messageId }) => (isComplete ? [] : messageId)));
  const waiting = new Set<string>();
  for (const id of failed) logger.error('A purge message was not understood', { message_id: id });
  for (const { domain, purger } of purgers) {
    const own = selectDomain(messages, domain);
    try {
      for (const { messageId } of await purger.purge(own)) waiting.add(messageId);
    } catch (error) {
      logger.error('An invalidation failed', { error, domain });
      for (const { messageId } of own) failed.add(messageId);
    }
  }
  countMetric('PurgeFailed', failed.size);
  const returned = messages.filter(({ messageId }) => failed.has(messageId) || waiting.has(messageId));
  return { batchItemFailures: returned.map(({ messageId }) => ({ itemIdentifier: messageId })) };
}

export const handler = withLogContext(() => 'purge', withDeadline(middy(purge)));
