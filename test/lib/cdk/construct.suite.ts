// The construct inside another CDK app. e2e/assembly/company.test.ts runs one that gives it a key, a VPC and the rest.
import { describe, expect, test } from '@jest/globals';
import { Aws, CfnOutput, CfnParameter, Fn, PermissionsBoundary, Stack, Stage } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { CodePipeline, CodePipelineSource, ShellStep } from 'aws-cdk-lib/pipelines';
import { Shortlink } from '../../../lib/index.js';
import { createApp } from './app.js';
import { COMPANY, DOMAIN } from './templates.js';

const env = { account: '123456789012', region: 'eu-west-1' };
const add = (scope, props) => new Shortlink(scope, 'Shortlink', { dax: false, ...props });
const readProperties = (stack, type) =>
  Object.values(Template.fromStack(stack).findResources(`AWS::${type}`)).map(({ Properties }) => Properties);

describe('two stages', () => {
  function addBoth(one, other, props) {
    const app = createApp();
    add(new Stage(app, 'Production', { env: one }));
    return add(new Stage(app, 'Staging', { env: other }), props);
  }

  test.each([
    [
      'one account and region',
      env,
      env,
      /Production.* and Staging.* both the stack Shortlink-Data, in one .*Set `name`/,
    ],
    ['no environment', undefined, undefined, /possibly in one .*give each its `env`/],
  ])('with %s cannot share a name', (_, one, other, message) => expect(() => addBoth(one, other)).toThrow(message));

  test.each([
    ['another name', env, { name: 'Staging' }, 'Staging-Data'],
    ['another account', { ...env, account: '210987654321' }, {}, 'Shortlink-Data'],
    ['another region', { ...env, region: 'us-east-2' }, {}, 'Shortlink-Data'],
  ])('can differ by %s', (_, other, props, name) => expect(addBoth(env, other, props).data.stackName).toBe(name));
});

test("a pipeline deploys a stage's stacks in order, and each role has the boundary of the stage", () => {
  const app = createApp();
  const input = CodePipelineSource.gitHub('company/links', 'main');
  const pipeline = new CodePipeline(new Stack(app, 'Pipeline', { env }), 'Pipeline', {
    synth: new ShellStep('Synth', { input, commands: ['npx cdk synth'] }),
  });
  const stage = new Stage(app, 'Staging', { env, permissionsBoundary: PermissionsBoundary.fromName('boundary') });
  const { analytics } = add(stage, { name: 'Staging', throwaway: true, replicaRegions: ['us-west-2'] });
  pipeline.addStage(stage);

  const [{ Stages }] = readProperties(Stack.of(pipeline), 'CodePipeline::Pipeline');
  const order = Stages.at(-1)
    .Actions.filter(({ Name }) => Name.endsWith('Deploy'))
    .map(({ Configuration, RunOrder }) => `${RunOrder} ${Configuration.StackName}`);
  expect(order.sort()).toEqual([
    '2 Staging-Data',
    '4 Staging-Analytics',
    '4 Staging-Replica-of-eu-west-1',
    '6 Staging-Service',
  ]);
  const bounded = readProperties(analytics, 'IAM::Role').map((role) => 'PermissionsBoundary' in role);
  expect(bounded).toEqual([true, true]);
});

test.each([
  ['Stack', Stack],
  ['Stage', Stage],
])("an enclosing %s's environment fills in what env leaves out", (_, Parent) => {
  const place = (props) => add(new Parent(createApp(), 'Parent', { env }), props);
  const { data, service, firewall, replicas } = place({ firewall: true, replicaRegions: ['us-west-2'] });
  expect([data, service, firewall, ...replicas].map(({ environment }) => environment)).toEqual(
    ['eu-west-1', 'eu-west-1', 'us-east-1', 'us-west-2'].map((region) => `aws://${env.account}/${region}`),
  );
  expect(place({ env: { region: 'us-east-2' } }).data.environment).toBe(`aws://${env.account}/us-east-2`);
});

test("a stack's events go to the topics in its own region", () => {
  const notificationArns = ['eu-west-1', 'us-west-2'].map((region) => `arn:aws:sns:${region}:${env.account}:events`);
  const app = createApp();
  const { data, replicas } = add(app, { env, notificationArns, replicaRegions: ['us-west-2'] });
  const assembly = app.synth();
  const read = ({ artifactId }) => assembly.getStackArtifact(artifactId).notificationArns;
  expect([data, ...replicas].map(read)).toEqual(notificationArns.map((arn) => [arn]));
});

describe('tokens', () => {
  test('reach the templates from text, numbers and lists', () => {
    const app = createApp();
    const own = new Stack(app, 'Own');
    const number = new CfnParameter(own, 'Count', { type: 'Number' }).valueAsNumber;
    const [url, list] = [Fn.importValue('url'), Fn.split(';', Fn.importValue('list'))];
    const { data, service } = new Shortlink(app, 'Shortlink', {
      ...{ homeUrl: url, fallbackUrl: `${url}/{code}`, trustedDomains: list, corsOrigins: [url, 'https://A.example'] },
      ...{ createsPerHour: number, streamShards: number, daxNodes: number, logRetentionDays: number },
      encryptionKeyArn: Fn.importValue('key'),
      vpc: { vpcId: Fn.importValue('vpc'), subnetIds: list },
    });

    const [imported, count] = [
      { 'Fn::ImportValue': 'url' },
      { 'Fn::ImportValue': expect.stringMatching(/^Own:.*Count/) },
    ];
    const split = { 'Fn::Split': [';', { 'Fn::ImportValue': 'list' }] };
    const [redirect] = readProperties(service, 'Lambda::Function');
    expect(redirect.Environment.Variables).toMatchObject({
      SHORTLINK_HOME_URL: imported,
      SHORTLINK_FALLBACK_URL: { 'Fn::Join': ['', [imported, '/{code}']] },
      SHORTLINK_TRUSTED_DOMAINS: { 'Fn::Join': [',', split] },
      SHORTLINK_CORS_ORIGINS: { 'Fn::Join': ['', [imported, ',https://a.example']] },
      SHORTLINK_CREATES_PER_HOUR: count,
    });
    expect(redirect.VpcConfig.SubnetIds).toEqual(split);
    expect(readProperties(service, 'DAX::Cluster')[0].ReplicationFactor).toEqual(count);
    expect(readProperties(service, 'Logs::LogGroup')[0].RetentionInDays).toEqual(count);
    expect(readProperties(data, 'Kinesis::Stream')[0].ShardCount).toEqual(count);
    // A stack without a region, for which TableV2 itself takes no key.
    expect(readProperties(data, 'DynamoDB::GlobalTable')[0]).toMatchObject({
      SSESpecification: { SSEEnabled: true, SSEType: 'KMS' },
      Replicas: [{ SSESpecification: { KMSMasterKeyId: { 'Fn::ImportValue': 'key' } } }],
    });
  });

  test("can be DAX's zones, one by one", () => {
    const { service } = add(createApp(), { dax: true, daxZones: [Fn.importValue('a'), Fn.importValue('b')] });
    const zones = readProperties(service, 'EC2::Subnet').map(({ AvailabilityZone }) => AvailabilityZone);
    expect(zones).toEqual([{ 'Fn::ImportValue': 'a' }, { 'Fn::ImportValue': 'b' }]);
  });

  const number = new CfnParameter(new Stack(), 'Count', { type: 'Number' }).valueAsNumber;
  test.each([
    ['name', { name: Aws.STACK_NAME }],
    ['dax', { dax: Fn.conditionEquals('a', Aws.REGION) }],
    ['edgeCacheSeconds', { edgeCacheSeconds: number }],
    ['streamRetentionHours', { streamRetentionHours: number }],
    ['retentionDays', { retentionDays: number, clickExport: true }],
    ['replicaRegions', { replicaRegions: [Aws.REGION] }],
    ['replicaRegions', { replicaRegions: Fn.getAzs() }],
    ['daxZones', { daxZones: Fn.getAzs() }],
  ])('are refused in %s, which shapes the templates', (name, props) => {
    expect(() => add(createApp(), props)).toThrow(new RegExp(`${name} must be .*known before the deployment`));
  });
});

test.each([
  [
    { encryptionKeyArn: COMPANY.encryptionKeyArn, env: { region: 'us-east-2' } },
    /^encryptionKeyArn must be in us-east-2/,
  ],
  [
    { env, replicaRegions: [{ region: 'us-west-2', alarmTopicArn: COMPANY.alarmTopicArn }] },
    /^alarmTopicArn must be in us-west-2, like the stack Shortlink-Replica.* not in eu-west-1/,
  ],
])('a resource from another region is refused: %#', (props, message) => {
  expect(() => add(createApp(), props)).toThrow(message);
});

test("a replica has its own key and topic, and nothing of home's", () => {
  const move = (arn) => arn.replace('eu-west-1', 'us-west-2');
  const own = { encryptionKeyArn: move(COMPANY.encryptionKeyArn), alarmTopicArn: move(COMPANY.alarmTopicArn) };
  const standbyKeyArn = `${COMPANY.encryptionKeyArn}-next`;
  const replicaRegions = [{ region: 'us-west-2', ...own }];
  const { replicas } = add(createApp(), { ...COMPANY, env, dax: true, standbyKeyArn, replicaRegions });
  const text = JSON.stringify(Template.fromStack(replicas[0]));
  expect(new Set(text.match(/arn:aws:(kms|sns|wafv2):[^"]+|(vpc|subnet)-\w+/g))).toEqual(new Set(Object.values(own)));
});

test('the enclosing stack can give the key and read an API key, without a cycle', () => {
  const parent = new Stack(createApp(), 'Parent', { env });
  const shortlink = add(parent, { encryptionKey: new Key(parent, 'Key') });
  const role = new Role(parent, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  shortlink.addApiKey('mailer', { owner: 'orders' }).grantRead(role);
  expect(JSON.stringify(readProperties(parent, 'IAM::Policy'))).toMatch(/kms:Decrypt.*api-keys\/mailer/);
  expect(() => shortlink.addApiKey('mailer', { owner: 'other' })).toThrow('was called twice');
});

test('each exposed part grants access to itself and to the key', () => {
  const app = createApp();
  const domains = [{ name: 'brand.example', certificateArn: DOMAIN.certificateArn }];
  const { encryptionKeyArn } = COMPANY;
  const shortlink = add(app, { env, encryptionKeyArn, domains, clickExport: true, clicksTable: 'restored' });
  const own = new Stack(app, 'Own', { env });
  const grants = {
    Links: [(role) => shortlink.tables.links.grantReadData(role), /dynamodb:Query.*Data:.*Links.*\/index\//],
    Adopted: [(role) => shortlink.tables.clicks.grantReadData(role), /table\/restored/],
    Stream: [(role) => shortlink.stream.grantRead(role), /kinesis:GetRecords.*ClickStream/],
    Bucket: [(role) => shortlink.exportBucket.grantRead(role), /s3:GetObject.*Export:.*Files/],
    Topic: [(role) => shortlink.alarmTopic.grantPublish(role), /sns:Publish.*Alarms/],
    Admin: [(role) => shortlink.adminSecret.grantRead(role), /GetSecretValue.*AdminKey/],
  };
  for (const [id, [grant]] of Object.entries(grants)) {
    grant(new Role(own, id, { assumedBy: new ServicePrincipal('lambda.amazonaws.com') }));
  }
  new CfnOutput(own, 'Main', { value: shortlink.distribution.distributionId });
  new CfnOutput(own, 'Brand', { value: shortlink.furtherDistributions.get('brand.example').distributionId });

  const policies = readProperties(own, 'IAM::Policy');
  for (const [id, [, expected]] of Object.entries(grants)) {
    const text = JSON.stringify(policies.find(({ PolicyName }) => PolicyName.startsWith(id)));
    expect(text).toMatch(expected);
    expect([id, text.includes(encryptionKeyArn)]).toEqual([id, true]);
  }
  expect(JSON.stringify(Template.fromStack(own).findOutputs('*'))).toMatch(/EdgeDistribution.*EdgeDomainbrand/);
});
