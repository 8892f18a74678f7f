import { randomUUID } from 'node:crypto';
import { CloudFrontClient, CreateInvalidationCommand } from '@aws-sdk/client-cloudfront';
import middy from '@middy/core';
import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { CODE_PATTERN } from '../contract/links.js';
import type { PurgeMessage } from '../contract/messages.js';
import { RateLimiter } from '../core/access/rate-limiter.js';
import { AWS_CLIENT_CONFIG } from '../core/platform/aws-client.js';
import { config, requireEnv } from '../core/platform/config.js';
import { createDocumentClient, Table } from '../core/platform/table.js';
import { countMetric, logger } from '../core/platform/telemetry.js';
import { withTimeout } from '../core/platform/timeout.js';

const BUDGET_CHECK_MS = 2000;

const DistributionId = requireEnv('distributionId');
const cloudFront = new CloudFrontClient(AWS_CLIENT_CONFIG);
const limiter = new RateLimiter(new Table(createDocumentClient(), requireEnv('controlTable')));

/** Each purged path is billed, so owners share a budget. A database outage must not hold up a purge. */
async function spendBudget(): Promise<boolean> {
  const wait = await withTimeout(BUDGET_CHECK_MS, () => limiter.take('purges', config.purgesPerHour)).catch(() => 0);
  if (wait > 0) countMetric('PurgeSkipped');
  return wait === 0;
}

async function invalidate(messages: readonly PurgeMessage[]): Promise<void> {
  const takedowns = new Set(messages.flatMap(({ codes, takedown }) => (takedown ? codes : [])));
  // The pattern keeps out a wildcard, which would empty the whole cache.
  const codes = [...new Set(messages.flatMap(({ codes }) => codes))].filter((code) => CODE_PATTERN.test(code));
  const allowed = await Promise.all(codes.map(async (code) => takedowns.has(code) || spendBudget()));
  const Items = codes.filter((_, index) => allowed[index]).map((code) => `/${code}`);
  if (Items.length === 0) return;
  const InvalidationBatch = { CallerReference: randomUUID(), Paths: { Quantity: Items.length, Items } };
  await cloudFront.send(new CreateInvalidationCommand({ DistributionId, InvalidationBatch }));
}

export const handler = middy(async ({ Records }: SQSEvent): Promise<SQSBatchResponse> => {
  const messages = Records.map(({ body }) => tryParseMessage(body));
  let failed = Records.filter((_, index) => !messages[index]);
  try {
    await invalidate(messages.filter((message) => message !== undefined));
  } catch (error) {
    logger.error('An invalidation failed', { error });
    failed = Records;
  }
  countMetric('PurgeFailed', failed.length);
  return { batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) };
});

/** A message that cannot be read fails alone, and ends in the dead-letter queue. */
function tryParseMessage(body: string): PurgeMessage | undefined {
  try {
    const message = JSON.parse(body) as PurgeMessage;
    return { codes: message.codes.map(String), takedown: message.takedown };
  } catch {
    return undefined;
  }
}
