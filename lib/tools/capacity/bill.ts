import { functions, type FunctionName } from '../../../lambdas/contract/functions.js';
import { HOUR_SECONDS } from '../../../lambdas/contract/time.js';
import { countFilled } from './counting.js';
import { assumed, measured } from './footprint.js';
import { storedGigabytes, type Load, type Scenario } from './load.js';
import { GIGABYTE, monthly, prices } from './prices.js';
import { INCLUDED_RETENTION_HOURS } from './standing.js';

const priceTime = (name: FunctionName, busy: number): number =>
  ((busy * functions[name].memoryMb) / 1024) * prices.lambda.gigabyteSecond;

function priceRecords({ shards, streamRetentionHours }: Scenario, { clicks }: Load): number {
  if (shards) return monthly(clicks * prices.provisionedStream.put);
  const { gigabyteIn, gigabyteOut, retainedGigabyte } = prices.onDemandStream;
  // An on-demand stream bills each record as a whole kilobyte on the way in.
  const record = (1024 * gigabyteIn + measured.logLineBytes * gigabyteOut) / GIGABYTE;
  const extraSeconds = (streamRetentionHours - INCLUDED_RETENTION_HOURS) * HOUR_SECONDS;
  return monthly(clicks * record) + ((clicks * extraSeconds * measured.logLineBytes) / GIGABYTE) * retainedGigabyte;
}

/** As if no two messages shared a call to SQS or an invocation, which errs high. Every delivery succeeds. */
function priceWebhooks({ webhooks, busy }: Load): number {
  const { sqs, lambda, dynamoDb } = prices;
  // It is sent, received and deleted. Its webhook is read, and the attempt is counted and logged.
  const message = 3 * (sqs.request + sqs.fairRequest) + lambda.request + dynamoDb.read + 2 * dynamoDb.write;
  const transfer = (webhooks.bytes / GIGABYTE) * prices.transferGigabyte;
  return monthly(webhooks.messages * message + transfer + priceTime('deliver', busy.deliver));
}

function priceUse(scenario: Scenario, load: Load): Record<string, number> {
  const { cloudFront, apiGateway, lambda, dynamoDb, s3, waf } = prices;
  const { clicks, creates, busy } = load;
  const requests = clicks + creates;
  const calls = load.origin + creates;
  const time = sum((['redirect', 'api', 'aggregate'] as const).map((name) => priceTime(name, busy[name])));
  const stored = storedGigabytes(scenario, load);
  const storage = dynamoDb.gigabyte + dynamoDb.backupGigabyte;
  const regions = 1 + scenario.replicas;

  return {
    CloudFront: monthly(
      requests * (cloudFront.request + (assumed.responseBytes / GIGABYTE) * cloudFront.gigabyte) +
        clicks * cloudFront.logLine,
    ),
    'Edge functions': monthly(clicks * scenario.edgeFunctions * cloudFront.functionCall),
    'API Gateway': monthly(calls * apiGateway.request),
    Lambda: monthly((calls + load.batches) * lambda.request + time),
    'DynamoDB, links': monthly(
      (load.linkReads + load.controlReads) * dynamoDb.read + (load.linkWrites + load.controlWrites) * dynamoDb.write,
    ),
    'DynamoDB, counting': monthly(load.clickReads * dynamoDb.read + load.clickWrites * dynamoDb.write),
    "DynamoDB, the aggregator's lookups": monthly((load.countingLinkReads + load.batches) * dynamoDb.read),
    'DynamoDB, storage': (stored.links + stored.clicks) * storage,
    // A replica has no backups.
    'DynamoDB, replicas':
      scenario.replicas * (monthly(load.linkWrites * dynamoDb.write) + stored.links * dynamoDb.gigabyte),
    Kinesis: priceRecords(scenario, load),
    Webhooks: priceWebhooks(load),
    Export: scenario.clickExport ? monthly(load.batches * s3.put) + stored.exported * s3.gigabyte : 0,
    WAF: scenario.firewall ? monthly(requests * waf.request) : 0,
    'Custom metrics':
      scenario.routineMetrics * countFilled(regions, load.origin * HOUR_SECONDS) * prices.cloudWatch.customMetric,
  };
}

export const sum = (dollars: readonly number[]): number => dollars.reduce((total, each) => total + each, 0);

/** Dollars a month by line, at the average load, with a year's data, and with no free tier or volume discount. */
export function estimateBill(scenario: Scenario, load: Load): Record<string, number> {
  const bill = priceUse(scenario, load);
  for (const [line, dollars] of Object.entries(scenario.standing)) bill[line] = (bill[line] ?? 0) + dollars;
  return bill;
}
