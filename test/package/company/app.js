// A company's CDK app. test/e2e/assembly/company.test.ts runs its templates, and check.sh does so with the oldest CDK too.
import { App, Duration, PermissionsBoundary, Stack } from 'aws-cdk-lib';
import { GatewayVpcEndpointAwsService, SubnetType, Vpc } from 'aws-cdk-lib/aws-ec2';
import { Key } from 'aws-cdk-lib/aws-kms';
import * as lambda from 'aws-cdk-lib/aws-lambda';
import { LogGroup } from 'aws-cdk-lib/aws-logs';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { CfnWebACL } from 'aws-cdk-lib/aws-wafv2';
import { Shortlink } from 'shortlink';

const app = new App();
const env = { account: '000000000000', region: 'us-east-1' };

const platform = new Stack(app, 'Platform', { env });
const encryptionKey = new Key(platform, 'Key');
const vpc = new Vpc(platform, 'Vpc', {
  subnetConfiguration: [{ name: 'Apps', subnetType: SubnetType.PRIVATE_ISOLATED }],
  gatewayEndpoints: { DynamoDb: { service: GatewayVpcEndpointAwsService.DYNAMODB } },
});
const alarmTopic = new Topic(platform, 'Pager', { masterKey: new Key(platform, 'PagerKey'), enforceSSL: true });
const webAcl = new CfnWebACL(platform, 'WebAcl', {
  scope: 'CLOUDFRONT',
  defaultAction: { allow: {} },
  visibilityConfig: { metricName: 'company', cloudWatchMetricsEnabled: true, sampledRequestsEnabled: false },
});

const shortlink = new Shortlink(app, 'Links', {
  ...{ env, encryptionKey, vpc, alarmTopic, webAcl },
  tags: { team: 'web' },
  permissionsBoundary: PermissionsBoundary.fromName('boundary'),
  clickExport: true,
  replicaRegions: [{ region: 'eu-west-1', encryptionKeyArn: 'arn:aws:kms:eu-west-1:000000000000:key/replica' }],
});
shortlink.addApiKey('reports', { owner: 'orders', role: 'viewer' });
const apiKey = shortlink.addApiKey('order-mailer', { owner: 'orders', role: 'author' });

const orders = new Stack(app, 'Orders', { env });
const logGroup = new LogGroup(orders, 'Logs');
const mailer = new lambda.Function(orders, 'Mailer', {
  code: lambda.Code.fromAsset(`${import.meta.dirname}/mailer`),
  handler: 'index.handler',
  runtime: lambda.Runtime.NODEJS_22_X,
  timeout: Duration.seconds(30),
  logGroup,
  environment: { SHORTLINK_URL: shortlink.url, SHORTLINK_SECRET: apiKey.secretName },
});
logGroup.grantWrite(mailer);
apiKey.grantRead(mailer);
