import { Duration } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { RecursiveLoop } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { OUTBOX_SWEEP_MINUTES, WEBHOOK_MAX_RECEIVES, webhookPartitions } from '../../../lambdas/contract/webhooks.js';
import { sum, type Alarms } from './alarms.js';
import { ShortlinkFunction, type Deployment } from './shortlink-function.js';
import { WorkQueue } from './work-queue.js';

export const WEBHOOK_QUEUE = { worker: 'deliver', maxReceives: WEBHOOK_MAX_RECEIVES } as const;

/** The function that calls webhooks. `events` holds the first attempts. Retries have their own queue, so they hold none up. */
export function addWebhookDelivery(stack: Construct, deployment: Deployment, events: WorkQueue, alarms: Alarms) {
  const scope = new Construct(stack, 'Webhooks');
  const deliver = new ShortlinkFunction(scope, 'Deliver', deployment, {
    // Each retry is a new message, and Lambda's loop detection would stop the 16th. Retries end after a day.
    recursiveLoop: RecursiveLoop.ALLOW,
  });
  // It talks to strangers' servers, so it gets no access to the keys in the same table.
  const { webhooks, log, backlog, outbox } = webhookPartitions;
  deliver.useControlPartition(webhooks, ['GetItem', 'UpdateItem']);
  deliver.useControlPartition(`${log}*`, ['PutItem']);
  deliver.useControlPartition(`${backlog}*`, ['GetItem', 'PutItem', 'UpdateItem', 'DeleteItem', 'Query']);
  deliver.useControlPartition(outbox, ['Query', 'DeleteItem']);

  const { key } = deployment.encryption;
  const retries = new WorkQueue(scope, 'Retries', { ...WEBHOOK_QUEUE, variable: 'webhookRetryQueueUrl', key });
  retries.acceptFrom(deliver);
  for (const queue of [events, retries]) queue.deliverTo(deliver, 10);
  new Rule(scope, 'OutboxSchedule', {
    schedule: Schedule.rate(Duration.minutes(OUTBOX_SWEEP_MINUTES)),
    targets: [new LambdaFunction(deliver.lambda)],
  });

  alarms.add('WebhookFailures', {
    meaning: "Webhook events were not queued or not handled, through a fault that is not an endpoint's.",
    metric: sum(alarms.count('WebhookEventNotQueued'), events.deadLetters, retries.deadLetters),
  });
  alarms.add('WebhookLag', {
    meaning: 'Webhook events have waited more than 10 minutes for their first attempt.',
    metric: events.lag,
    atLeast: Duration.minutes(10).toSeconds(),
  });
  alarms.add('WebhookPaused', {
    meaning: "A webhook's endpoint failed for a day or answered 410. Its events wait for three days.",
    metric: alarms.count('WebhookPaused'),
  });
  return deliver;
}
