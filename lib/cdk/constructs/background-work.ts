import { Duration } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { RecursiveLoop } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { countPurgeDeliveries, PURGE_RETRY_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import { RESCAN_EVERY_HOURS } from '../../../lambdas/contract/messages.js';
import { sum, type Alarms } from './alarms.js';
import type { Edge } from './edge.js';
import { ShortlinkFunction, type Deployment } from './shortlink-function.js';
import { WorkQueue } from './work-queue.js';

/** What happens after a request has been answered: purges of the edge cache, and rescans for harmful links. */
export class BackgroundWork extends Construct {
  readonly purges: WorkQueue;
  readonly rescans: WorkQueue;

  constructor(
    scope: Construct,
    deployment: Deployment,
    edge: Edge,
    private readonly webhookEvents: WorkQueue,
    alarms: Alarms,
  ) {
    super(scope, 'Work');
    const key = deployment.encryption.key;

    const purge = new ShortlinkFunction(this, 'Purge', deployment);
    purge.useTable('control', ['GetItem', 'PutItem', 'UpdateItem']);
    const distributionArns = edge.distributions.map(({ distributionArn }) => distributionArn);
    purge.allow(['cloudfront:CreateInvalidation'], distributionArns);
    purge.setEnv('distributionId', edge.distribution.distributionId);
    const further = Array.from(edge.furtherDistributions, ([name, { distributionId }]) => `${name}=${distributionId}`);
    if (further.length > 0) purge.setEnv('domainDistributions', further.join());
    this.purges = new WorkQueue(this, 'Purges', {
      variable: 'purgeQueueUrl',
      worker: 'purge',
      retrySeconds: PURGE_RETRY_SECONDS,
      key,
      maxReceives: countPurgeDeliveries(deployment.settings.edgeCacheSeconds),
    });
    this.purges.deliverTo(purge, 10);

    const rescan = new ShortlinkFunction(this, 'Rescan', deployment, {
      // A long pass queues its own continuation, which Lambda's loop detection would stop after about 16 runs.
      recursiveLoop: RecursiveLoop.ALLOW,
      // A retry would spend the budget of paid lookups again. The next run continues from the cursor.
      retryAttempts: 0,
    });
    rescan.useTable('links', ['Scan', 'GetItem', 'PutItem', 'UpdateItem']);
    rescan.useTable('clicks', ['GetItem', 'BatchGetItem', 'Query', 'PutItem', 'DeleteItem']);
    rescan.useTable('control', ['GetItem', 'PutItem', 'UpdateItem', 'Query', 'Scan', 'DeleteItem']);
    rescan.useWebRisk();
    rescan.setEnv('baseUrl', edge.url);
    this.rescans = new WorkQueue(this, 'Rescans', { variable: 'rescanQueueUrl', worker: 'rescan', key });
    this.rescans.deliverTo(rescan, 1);
    this.acceptFrom(rescan);
    new Rule(this, 'RescanSchedule', {
      schedule: Schedule.rate(Duration.hours(RESCAN_EVERY_HOURS)),
      targets: [new LambdaFunction(rescan.lambda)],
    });

    alarms.add('PurgeFailures', {
      meaning: 'An edit or takedown could not be purged from the edge cache.',
      metric: sum(alarms.count('PurgeFailed'), purge.lambda.metricErrors(), this.purges.deadLetters),
    });
    alarms.add('RescanFailures', {
      meaning: 'A rescan or an erasure failed, so harmful links may still be live.',
      metric: sum(rescan.lambda.metricErrors(), this.rescans.deadLetters),
    });
    alarms.add('RescanRunaway', {
      meaning: "The rescan function, which is exempt from Lambda's loop detection, has run often for 30 minutes.",
      metric: rescan.lambda.metricInvocations(),
      atLeast: 200,
      periods: 6,
    });
  }

  acceptFrom(sender: ShortlinkFunction): void {
    this.purges.acceptFrom(sender);
    this.rescans.acceptFrom(sender);
    this.webhookEvents.acceptFrom(sender);
  }
}
