import { Duration } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { RecursiveLoop } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { OUTBOX_SWEEP_MINUTES, WEBHOOK_MAX_RECEIVES, webhookPartitions } from '../../../lambdas/contract/webhooks.js';
import { sum, type Alarms } from './alarms.js';
import { ShortlinkFunction, type Deployment } from './shortlink-function.js';
import { WorkQueue } from './work-queue.js';

interface WebhookDeliveryProps extends Deployment {
  /** First attempts. */
  readonly events: WorkQueue;
  readonly alarms: Alarms;
}

export const createWebhookQueue = (
  scope: Construct,
  id: string,
  variable: 'webhookQueueUrl' | 'webhookRetryQueueUrl',
  key: IKey | undefined,
): WorkQueue => new WorkQueue(scope, id, { variable, worker: 'deliver', maxReceives: WEBHOOK_MAX_RECEIVES, key });

/** The function that calls webhooks. Retries have a queue of their own, so that they hold up no first attempt. */
export class WebhookDelivery extends Construct {
  readonly deliver: ShortlinkFunction;
  readonly events: WorkQueue;

  constructor(scope: Construct, id: string, { events, alarms, ...deployment }: WebhookDeliveryProps) {
    super(scope, id);
    const deliver = new ShortlinkFunction(this, 'Deliver', {
      ...deployment,
      name: 'deliver',
      // Each retry is a new message, and Lambda's loop detection would stop the 16th. Retries end after a day.
      recursiveLoop: RecursiveLoop.ALLOW,
    });
    this.deliver = deliver;
    this.events = events;
    // It talks to strangers' servers, so it gets no access to the keys in the same table.
    deliver.useControlPartition(webhookPartitions.webhooks, ['GetItem', 'UpdateItem']);
    deliver.useControlPartition(`${webhookPartitions.log}*`, ['PutItem']);
    deliver.useControlPartition(`${webhookPartitions.backlog}*`, [
      'GetItem',
      'PutItem',
      'UpdateItem',
      'DeleteItem',
      'Query',
    ]);
    deliver.useControlPartition(webhookPartitions.outbox, ['Query', 'DeleteItem']);

    const retries = createWebhookQueue(this, 'Retries', 'webhookRetryQueueUrl', deployment.encryption.key);
    retries.acceptFrom(deliver);
    for (const queue of [events, retries]) queue.deliverTo(deliver, { batchSize: 10, reportBatchItemFailures: true });
    new Rule(this, 'OutboxSchedule', {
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
  }
}
