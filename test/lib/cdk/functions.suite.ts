import { describe, expect, test } from '@jest/globals';
import { synthesise } from './app.js';
import { everyResource, EVERYTHING, only, resources, SMALLEST } from './templates.js';

const stacks = synthesise();
const full = synthesise(EVERYTHING);
const small = synthesise(SMALLEST);

const listFunctions = (mix) => everyResource(mix, 'Lambda::Function').map(({ Properties }) => Properties);
const namesWith = (mix, has) =>
  listFunctions(mix)
    .filter(has)
    .map(({ Description }) => Description.split(': ')[1]);

test('seven functions run on Node 24, without the reserved concurrency that a new account would refuse', () => {
  expect(listFunctions(stacks).map(({ Runtime }) => Runtime)).toEqual(Array(7).fill('nodejs24.x'));
  expect(namesWith(stacks, (one) => 'ReservedConcurrentExecutions' in one)).toEqual([]);
});

test('no resource has a fixed name that a second attempt could clash with', () => {
  const named = /^(Table|Function|Queue|Bucket|Cluster|LogGroup|Role|Topic|Alarm|Dashboard|\w+Group)?Name$/;
  const exempt = /::(ApiGatewayV2|Athena|CloudFront|Route53)::/;
  const fixed = everyResource(full).filter(
    ({ Type, Properties = {} }) =>
      !exempt.test(Type) && Object.entries(Properties).some(([key, value]) => named.test(key) && value.length),
  );
  expect(fixed).toEqual([]);
});

test('every function gets its settings and a log that expires', () => {
  for (const { Environment } of listFunctions(full)) {
    expect(Environment.Variables).toMatchObject({
      POWERTOOLS_SERVICE_NAME: EVERYTHING.name,
      SHORTLINK_ANONYMOUS: 'true',
      SHORTLINK_RESERVED_ALIASES: 'about,jobs',
    });
  }
  const logs = everyResource(full, 'Logs::LogGroup');
  expect(logs.map(({ Properties }) => Properties.RetentionInDays)).toEqual(Array(7).fill(90));
});

test('only the functions that check destinations get the Web Risk key', () => {
  expect(namesWith(full, (one) => one.Environment.Variables.SHORTLINK_WEB_RISK_SECRET)).toEqual([
    'api',
    'rescan',
    'jobs',
  ]);
  expect(JSON.stringify(stacks)).not.toContain('WEB_RISK');
});

test("only the functions that queue their own work are exempt from Lambda's loop detection", () => {
  expect(namesWith(stacks, ({ RecursiveLoop }) => RecursiveLoop === 'Allow')).toEqual(['rescan', 'deliver', 'jobs']);
});

test.each([
  ['WorkPurge', { BatchSize: 10, FunctionResponseTypes: ['ReportBatchItemFailures'] }, 5],
  ['WorkRescan', { BatchSize: 1 }, 5],
  ['Jobs', { BatchSize: 1, ScalingConfig: { MaximumConcurrency: 2 } }, 60],
])("the %s queue outlasts its function's timeout and has dead letters", (name, expected, deliveries) => {
  const mapping = only(stacks.Service, 'Lambda::EventSourceMapping', name).Properties;
  const queue = only(stacks.Service, 'SQS::Queue', mapping.EventSourceArn['Fn::GetAtt'][0]).Properties;
  const worker = only(stacks.Service, 'Lambda::Function', mapping.FunctionName.Ref);
  expect(mapping).toMatchObject(expected);
  expect(queue.VisibilityTimeout).toBeGreaterThan(worker.Properties.Timeout);
  expect(queue.RedrivePolicy.maxReceiveCount).toBe(deliveries);
  // A mapping cannot be made before the function's role may read the queue.
  expect(worker.DependsOn).toContain(only(stacks.Service, 'IAM::Policy', name).id);
});

describe('the jobs function', () => {
  const [api, jobs, purge] = ['Api', 'Jobs', 'WorkPurge'].map((name) => only(full.Service, 'Lambda::Function', name));

  test('is deployed, with its queue, after the purge function and before the API can start a job', () => {
    expect(jobs.DependsOn).toContain(purge.id);
    const mapping = only(full.Service, 'Lambda::EventSourceMapping', 'Jobs');
    expect(api.DependsOn).toEqual(expect.arrayContaining([jobs.id, mapping.id]));
  });

  test("has the API's variables, other than those for signing in, and no longer a timeout", () => {
    const { SHORTLINK_OIDC_ISSUER, SHORTLINK_OIDC_CLIENT_ID, SHORTLINK_OIDC_SECRET, ...shared } =
      api.Properties.Environment.Variables;
    expect(jobs.Properties.Environment.Variables).toEqual(shared);
    expect(jobs.Properties.Timeout).toBeLessThanOrEqual(api.Properties.Timeout);
  });
});

test("a purge that waits for the next minute's wildcard comes again in a minute", () => {
  expect(only(stacks.Service, 'SQS::Queue', 'WorkPurgesQueueB').Properties.VisibilityTimeout).toBe(60);
});

test('the purge function is deployed after the distribution, so it sends no tag that the edge does not read', () => {
  const { Variables } = only(stacks.Service, 'Lambda::Function', 'WorkPurge').Properties.Environment;
  expect(Variables.SHORTLINK_DISTRIBUTION_ID).toEqual({ Ref: only(stacks.Service, 'CloudFront::Distribution').id });
});

test('one consumer reads each shard from its start, and gives a batch up only as the stream is about to', () => {
  const mapping = only(stacks.Analytics, 'Lambda::EventSourceMapping').Properties;
  const bucket = only(stacks.Analytics, 'S3::Bucket');
  expect(mapping).toMatchObject({
    StartingPosition: 'TRIM_HORIZON',
    ParallelizationFactor: 1,
    BatchSize: 10_000,
    MaximumBatchingWindowInSeconds: 30,
    MaximumRecordAgeInSeconds: 23 * 3600,
    DestinationConfig: { OnFailure: { Destination: { 'Fn::GetAtt': [bucket.id, 'Arn'] } } },
  });
  expect(mapping).not.toHaveProperty('MaximumRetryAttempts');
  expect(bucket.Properties.LifecycleConfiguration.Rules).toEqual([{ ExpirationInDays: 7, Status: 'Enabled' }]);
  expect(only(full.Analytics, 'Lambda::EventSourceMapping').Properties.MaximumRecordAgeInSeconds).toBe(167 * 3600);
  expect(only(stacks.Analytics, 'IAM::Policy').Properties.PolicyDocument.Statement).toContainEqual(
    expect.objectContaining({ Action: ['s3:PutObject', 's3:ListBucket'] }),
  );
});

describe('DAX', () => {
  test('is a TLS cluster that keeps a link for 5 s, made after its role', () => {
    const cluster = only(stacks.Service, 'DAX::Cluster');
    const parameters = only(stacks.Service, 'DAX::ParameterGroup');
    expect(cluster.Properties).toMatchObject({
      ClusterEndpointEncryptionType: 'TLS',
      NodeType: 'dax.t3.small',
      ReplicationFactor: 1,
      ParameterGroupName: { Ref: parameters.id },
      SubnetGroupName: { Ref: only(stacks.Service, 'DAX::SubnetGroup').id },
    });
    expect(cluster.DependsOn).toContain(only(stacks.Service, 'IAM::Policy', 'CacheRole').id);
    expect(parameters.Properties.ParameterNameValues['record-ttl-millis']).toBe('5000');
    expect(parameters.id).toContain('5000');
  });

  test('shares a VPC with the redirect function alone, with no way to the internet', () => {
    expect(namesWith(stacks, ({ VpcConfig }) => VpcConfig)).toEqual(['redirect']);
    expect(resources(stacks.Service).filter(({ Type }) => /Gateway$|::EC2::Route$/.test(Type))).toEqual([]);
  });

  test("leaves Lambda its network permissions until the function's security group is gone", () => {
    const { id } = only(stacks.Service, 'IAM::Policy', 'RedirectNetworkInterfaces');
    expect(only(stacks.Service, 'EC2::SecurityGroup', 'Redirect').DependsOn).toContain(id);
    expect(only(stacks.Service, 'Lambda::Function', 'Redirect').DependsOn).toContain(id);
  });

  test('asks the region for its zones unless they are given', () => {
    const zones = ({ Service }) => resources(Service, 'EC2::Subnet').map((one) => one.Properties.AvailabilityZone);
    expect(zones(stacks)).toEqual([0, 1].map((index) => ({ 'Fn::Select': [index, { 'Fn::GetAZs': '' }] })));
    expect(zones(full)).toEqual(['eu-west-1a', 'eu-west-1b', 'eu-west-1c']);
    expect(only(full.Service, 'DAX::Cluster').Properties).toMatchObject({
      NodeType: 'dax.r5.large',
      ReplicationFactor: 5,
    });
  });

  test('takes the VPC with it when it is off', () => {
    expect(JSON.stringify(small.Service.template)).not.toMatch(/::DAX::|::EC2::|DAX_ENDPOINT|ec2:/);
  });
});
