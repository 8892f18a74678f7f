import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { findIntegration } from './connections.js';
import { REGION, secretValue } from './deployment.js';
import { toDistributionPlans } from './distribution.js';

/** What a new on-demand stream starts with. */
const ON_DEMAND_SHARDS = 4;
const SECONDS = { minute: 60, hour: 3600, day: 86_400 };

export function toTablePlan({ name, properties }) {
  const { AttributeDefinitions, KeySchema, GlobalSecondaryIndexes, BillingMode, TimeToLiveSpecification } = properties;
  return {
    definition: { TableName: name, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes, BillingMode },
    ttlAttribute: TimeToLiveSpecification?.Enabled ? TimeToLiveSpecification.AttributeName : undefined,
  };
}

function findConsumer(deployment, { Arn }) {
  const mappings = deployment.all('Lambda::EventSourceMapping').map(({ properties }) => properties);
  const mapping = mappings.find(({ EventSourceArn }) => EventSourceArn === Arn);
  return (
    mapping && {
      name: mapping.FunctionName,
      batchSize: mapping.BatchSize,
      reportsItemFailures: mapping.FunctionResponseTypes?.includes('ReportBatchItemFailures') ?? false,
      concurrency: mapping.ScalingConfig?.MaximumConcurrency,
    }
  );
}

function toQueuePlan(deployment, queue) {
  const { DelaySeconds, VisibilityTimeout = 30, RedrivePolicy: redrive } = queue.properties;
  return {
    name: queue.name,
    delaySeconds: DelaySeconds,
    visibilitySeconds: VisibilityTimeout,
    deadLetter: redrive && {
      queue: deployment.find(redrive.deadLetterTargetArn).name,
      maxReceives: redrive.maxReceiveCount,
    },
    consumer: findConsumer(deployment, queue),
  };
}

function readLayer({ stack, properties }) {
  const folder = stack.assets[properties.Content.S3Key];
  return readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), 'utf8')]);
}

function toFunctionPlan(deployment, { stack, properties: { Code, Handler, Environment, Timeout, Layers } }, url) {
  assert.equal(Handler, 'index.handler');
  // The stand-in for CloudFront has no TLS.
  const plain = ([name, value]) => [name, value.replace(url.replace('http:', 'https:'), url)];
  return {
    folder: stack.assets[Code.S3Key],
    environment: Object.fromEntries(Object.entries(Environment.Variables).map(plain)),
    timeoutSeconds: Timeout,
    layerFiles: Layers && Object.fromEntries(Layers.flatMap((arn) => readLayer(deployment.find(arn)))),
  };
}

/** Function names by route key, for a region's HTTP API. */
export const toRoutes = (deployment, region) =>
  Object.fromEntries(
    deployment
      .all('ApiGatewayV2::Route')
      .filter((route) => route.region === region)
      .map(({ properties }) => toRoute(deployment, properties)),
  );

function toRoute(deployment, route) {
  const { IntegrationUri, PayloadFormatVersion } = findIntegration(deployment, route);
  assert.equal(PayloadFormatVersion, '2.0');
  return [route.RouteKey, deployment.find(IntegrationUri).name];
}

/** The runner has one event for all schedules, so a target with an input of its own is left to its test. */
function toSchedulePlans(deployment, { ScheduleExpression, Targets }) {
  const [, count, unit] = /^rate\((\d+) (minute|hour|day)s?\)$/.exec(ScheduleExpression);
  return Targets.filter(({ Input }) => !Input).map(({ Arn }) => ({
    target: deployment.find(Arn).name,
    everySeconds: count * SECONDS[unit],
  }));
}

/** A secret is found by its ARN, and by its name. */
const toSecretEntries = ({ Ref, properties: { Name = Ref, SecretString = secretValue(Ref) } }) =>
  [Ref, Name].map((id) => [id, SecretString]);

/** The deployment as the local runner takes it. Nothing here comes from the contract or from the stacks' source. */
export const toBlueprint = (deployment, url) => ({
  tables: deployment.all('DynamoDB::GlobalTable').map(toTablePlan),
  streams: deployment.all('Kinesis::Stream').map((stream) => ({
    name: stream.name,
    shards: stream.properties.ShardCount ?? ON_DEMAND_SHARDS,
    consumer: findConsumer(deployment, stream)?.name,
  })),
  queues: deployment.all('SQS::Queue').map((queue) => toQueuePlan(deployment, queue)),
  buckets: deployment.all('S3::Bucket').map(({ name, properties }) => ({
    name,
    expirationDays: properties.LifecycleConfiguration?.Rules[0].ExpirationInDays,
  })),
  secrets: Object.fromEntries(deployment.all('SecretsManager::Secret').flatMap(toSecretEntries)),
  functions: Object.fromEntries(
    deployment.all('Lambda::Function').map((one) => [one.name, toFunctionPlan(deployment, one, url)]),
  ),
  routes: toRoutes(deployment, REGION),
  ...toDistributionPlans(deployment),
  schedules: deployment.all('Events::Rule').flatMap(({ properties }) => toSchedulePlans(deployment, properties)),
});
