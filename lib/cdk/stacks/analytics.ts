import { CfnOutput, Duration, Stack } from 'aws-cdk-lib';
import { StartingPosition } from 'aws-cdk-lib/aws-lambda';
import { KinesisEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { Construct } from 'constructs';
import { clickBatch } from '../../../lambdas/contract/click-log.js';
import { webhookPartitions } from '../../../lambdas/contract/webhooks.js';
import { acknowledge } from '../constructs/acknowledge.js';
import { Alarms, sum } from '../constructs/alarms.js';
import { ExpiringBucket } from '../constructs/expiring-bucket.js';
import { ShortlinkFunction } from '../constructs/shortlink-function.js';
import type { DataStack, DataStackProps } from './data.js';
import type { ExportStack } from './export.js';

const FAILED_BATCH_DAYS = 7;

/** The function that turns CloudFront's log into counts. */
export class AnalyticsStack extends Stack {
  constructor(scope: Construct, { settings, ...props }: DataStackProps, data: DataStack, clickExport?: ExportStack) {
    super(scope, 'Analytics', props);
    const { tableNames: tables, encryption } = data;

    const aggregate = new ShortlinkFunction(this, 'Aggregate', { settings, tables, encryption });
    aggregate.useTable('clicks', ['GetItem', 'BatchGetItem', 'Scan', 'PutItem', 'UpdateItem']);
    aggregate.useTable('links', ['BatchGetItem']);
    if (settings.domainName) aggregate.setEnv('defaultDomain', settings.domainName);
    aggregate.setEnv('visitorSalt', data.visitorSalt.reference);
    aggregate.useControlPartition(webhookPartitions.subscriptions, ['Query', 'BatchGetItem']);
    data.webhookEvents.acceptFrom(aggregate);
    clickExport?.acceptFrom(aggregate);

    // The batches hold visitors' addresses.
    const failed = new ExpiringBucket(this, 'FailedBatches', {
      days: FAILED_BATCH_DAYS,
      throwaway: settings.throwaway,
      key: encryption.key,
    });
    acknowledge(failed, {
      S1: 'The bucket is empty unless counting has failed for a day, and its objects expire within a week.',
    });
    new CfnOutput(this, 'FailedBatchesBucket', { value: failed.bucketName });

    // The CDK's own S3 destination would also grant deletes.
    const inAccount = { StringEquals: { 's3:ResourceAccount': this.account } };
    aggregate.allow(['s3:PutObject', 's3:ListBucket'], [failed.bucketArn, failed.arnForObjects('*')], inAccount);
    aggregate.useKey('s3', 'write');
    acknowledge(aggregate, { IAM5: 'The names of failed batches and of exported files are not known beforehand.' });

    aggregate.useKey('kinesis', 'read');
    aggregate.lambda.addEventSource(
      new KinesisEventSource(data.stream, {
        startingPosition: StartingPosition.TRIM_HORIZON,
        batchSize: clickBatch.size,
        maxBatchingWindow: Duration.seconds(clickBatch.windowSeconds),
        // The checkpoints count each record once only if a shard's batches are processed one at a time.
        parallelizationFactor: 1,
        bisectBatchOnError: true,
        // Retries end just before the stream drops the record, so that the batch can still be saved to the bucket.
        maxRecordAge: Duration.hours(settings.streamRetentionHours - 1),
        onFailure: { bind: () => ({ destination: failed.bucketArn }) },
      }),
    );

    const alarms = new Alarms(this, settings.name, data.topicInUse);
    alarms.add('StreamLag', {
      meaning: 'Clicks have waited more than 10 minutes to be counted.',
      metric: aggregate.lambda.metric('IteratorAge', { statistic: 'Maximum' }),
      atLeast: Duration.minutes(10).toMilliseconds(),
    });
    alarms.add('AggregatorFailing', {
      meaning: 'The function that counts clicks has failed or been throttled for 15 minutes.',
      metric: sum(aggregate.lambda.metricErrors(), aggregate.lambda.metricThrottles()),
      periods: 3,
    });
    if (settings.edgeFunction) {
      alarms.add('EdgeFunctionFailures', {
        meaning: "The log shows that the edge function failed, was throttled, or could not follow a link's rules.",
        metric: alarms.count('EdgeFunctionFailed'),
      });
    }
    alarms.add('SkippedRecords', {
      meaning: 'Log lines could not be read, and were not counted.',
      metric: alarms.count('SkippedRecord'),
    });
  }
}
