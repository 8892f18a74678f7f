import { functions } from '../../lambdas/contract/functions.js';
import { assumed, measured } from './footprint.js';
import { storedGigabytes, type Load, type Scenario } from './load.js';

export const PRICES_AS_OF = 'December 2026';

const MILLION = 1e6;
const GIGABYTE = 2 ** 30;
const HOURS = 730;
/** A stream keeps its records this long at no extra charge. */
const INCLUDED_RETENTION_HOURS = 24;
const FIREWALL_RULES = 2;

/** List prices in US dollars for us-east-1, at the first tier of each. */
const prices = {
  cloudFront: { request: 1 / MILLION, logLine: 0.01 / MILLION, functionCall: 0.1 / MILLION, gigabyte: 0.085 },
  apiGateway: { request: 1 / MILLION },
  lambda: { request: 0.2 / MILLION, gigabyteSecond: 0.0000133334 },
  dynamoDb: { read: 0.125 / MILLION, write: 0.625 / MILLION, gigabyte: 0.25, backupGigabyte: 0.2 },
  dax: { nodeHour: 0.04 },
  onDemandStream: { hour: 0.04, gigabyteIn: 0.08, gigabyteOut: 0.04, retainedGigabyte: 0.1 },
  provisionedStream: { shardHour: 0.015, put: 0.014 / MILLION, retainedShardHour: 0.02 },
  waf: { webAcl: 5, rule: 1, request: 0.6 / MILLION },
  cloudWatch: { alarmMetric: 0.1, dashboard: 3 },
  secret: 0.4,
};

/** What the default stacks hold. A test keeps these equal to the templates. */
export const idleResources = { daxNodes: 1, secrets: 3, alarmMetrics: 57 };

const monthly = (perSecond: number): number => perSecond * HOURS * 3600;

function estimateStream({ shards, streamRetentionHours = INCLUDED_RETENTION_HOURS }: Scenario, load: Load): number {
  const extraHours = streamRetentionHours - INCLUDED_RETENTION_HOURS;
  if (shards) {
    const { shardHour, retainedShardHour, put } = prices.provisionedStream;
    return shards * (shardHour + (extraHours > 0 ? retainedShardHour : 0)) * HOURS + monthly(load.clicks * put);
  }
  const { hour, gigabyteIn, gigabyteOut, retainedGigabyte } = prices.onDemandStream;
  // An on-demand stream bills each record as a whole kilobyte on the way in.
  const record = (1024 * gigabyteIn + measured.logLineBytes * gigabyteOut) / GIGABYTE;
  const retained = (load.clicks * extraHours * 3600 * measured.logLineBytes) / GIGABYTE;
  return hour * HOURS + monthly(load.clicks * record) + retained * retainedGigabyte;
}

/** Dollars a month by service, at the average load, with a year's data, and with no free tier or volume discount. */
export function estimateBill(scenario: Scenario, load: Load): Record<string, number> {
  const { cloudFront, apiGateway, lambda, dynamoDb, waf, cloudWatch } = prices;
  const requests = load.clicks + load.creates;
  const calls = load.origin + load.creates;
  const gigabytesBusy = (['redirect', 'api', 'aggregate'] as const)
    .map((name) => (load.busy[name] * functions[name].memoryMb) / 1024)
    .reduce((sum, each) => sum + each);

  return {
    CloudFront: monthly(
      requests * (cloudFront.request + (assumed.responseBytes / GIGABYTE) * cloudFront.gigabyte) +
        load.clicks * (cloudFront.logLine + cloudFront.functionCall),
    ),
    'API Gateway': monthly(calls * apiGateway.request),
    Lambda: monthly((calls + load.batches) * lambda.request + gigabytesBusy * lambda.gigabyteSecond),
    'DynamoDB, links': monthly(
      load.linkReads * dynamoDb.read + (load.linkWrites + load.controlWrites) * dynamoDb.write,
    ),
    'DynamoDB, counting': monthly(
      (load.clickReads + load.countingLinkReads) * dynamoDb.read + load.clickWrites * dynamoDb.write,
    ),
    'DynamoDB, storage': storedGigabytes(load) * (dynamoDb.gigabyte + dynamoDb.backupGigabyte),
    DAX: scenario.dax ? idleResources.daxNodes * prices.dax.nodeHour * HOURS : 0,
    Kinesis: estimateStream(scenario, load),
    ...(scenario.firewall && { WAF: waf.webAcl + FIREWALL_RULES * waf.rule + monthly(requests * waf.request) }),
    'Alarms and secrets':
      idleResources.alarmMetrics * cloudWatch.alarmMetric +
      cloudWatch.dashboard +
      idleResources.secrets * prices.secret,
  };
}
