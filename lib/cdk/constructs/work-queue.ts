import { Duration } from 'aws-cdk-lib';
import type { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { EnvName } from '../../../lambdas/contract/config.js';
import { functions, type FunctionName } from '../../../lambdas/contract/functions.js';
import { MAX_RECEIVES } from '../../../lambdas/contract/messages.js';
import type { ShortlinkFunction } from './shortlink-function.js';

interface WorkQueueProps {
  /** The variable that gives senders its URL. */
  readonly variable: EnvName & `${string}QueueUrl`;
  readonly worker: FunctionName;
  /** How long after a delivery a message that was not done comes again. @default - twice the worker's timeout */
  readonly retrySeconds?: number;
  /** @default MAX_RECEIVES */
  readonly maxReceives?: number;
  /** @default - SQS's own key */
  readonly key?: IKey;
}

/** A queue and its dead-letter queue. */
export class WorkQueue extends Construct {
  /** How many messages were given up on. */
  readonly deadLetters: Metric;
  /** The age of the oldest message, in seconds. */
  readonly lag: Metric;
  private readonly queue: Queue;
  private readonly variable: EnvName;

  constructor(scope: Construct, id: string, { variable, worker, retrySeconds, maxReceives, key }: WorkQueueProps) {
    super(scope, id);
    const secure = {
      encryption: key ? QueueEncryption.KMS : QueueEncryption.SQS_MANAGED,
      encryptionMasterKey: key,
      enforceSSL: true,
    };
    const dead = new Queue(this, 'DeadLetters', { ...secure, retentionPeriod: Duration.days(14) });
    this.variable = variable;
    this.queue = new Queue(this, 'Queue', {
      ...secure,
      visibilityTimeout: Duration.seconds(retrySeconds ?? 2 * functions[worker].timeoutSeconds),
      deadLetterQueue: { queue: dead, maxReceiveCount: maxReceives ?? MAX_RECEIVES },
    });
    this.deadLetters = dead.metricApproximateNumberOfMessagesVisible();
    this.lag = this.queue.metricApproximateAgeOfOldestMessage();
  }

  deliverTo(worker: ShortlinkFunction, batchSize: number): void {
    // A new account may run only ten functions at once, and a backlog must not take those from redirects.
    const source = { batchSize, reportBatchItemFailures: batchSize > 1, maxConcurrency: 2 };
    worker.lambda.addEventSource(new SqsEventSource(this.queue, source));
    worker.useKey('sqs', 'read');
  }

  acceptFrom(sender: ShortlinkFunction): void {
    sender.allow(['sqs:SendMessage'], [this.queue.queueArn]);
    sender.useKey('sqs', 'write');
    sender.setEnv(this.variable, this.queue.queueUrl);
  }
}
