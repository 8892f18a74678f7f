// A user's CDK app, written against the first release. Never edit what it uses: add to it.
import { App, CfnOutput, Stack, Tags } from 'aws-cdk-lib';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { SqsSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Shortlink, type ShortlinkProps } from 'shortlink';

const props: ShortlinkProps = {
  env: { region: 'eu-west-1' },
  name: 'Links',
  throwaway: false,
  domainName: 'go.example.com',
  certificateArn: 'arn:aws:acm:us-east-1:123456789012:certificate/11111111-2222-3333-4444-555555555555',
  hostedZoneId: 'Z0123456789ABC',
  originShieldRegion: 'eu-west-1',
  originSecrets: ['1', '2'],
  firewall: true,
  firewallRequests: 5000,
  firewallApiRequests: 600,
  dax: true,
  daxNodeType: 'dax.r5.large',
  daxNodes: 3,
  daxZones: ['eu-west-1a', 'eu-west-1b'],
  streamShards: 2,
  streamRetentionHours: 48,
  logRetentionDays: RetentionDays.ONE_WEEK,
  alarmEmail: 'ops@example.com',
  webRiskSecret: 'web-risk',
  linksTable: 'links-restored',
  clicksTable: 'clicks-restored',
  controlTable: 'control-restored',
  anonymous: true,
  createsPerHour: 1000,
  anonymousCreatesPerHour: 5,
  reportsPerHour: 5,
  missesPerMinute: 100,
  purgesPerHour: 50,
  retentionDays: 800,
  reservedAliases: ['jobs'],
  trustedDomains: ['example.com'],
  webRiskRequired: true,
  rescanLookups: 100,
  fallbackUrl: 'https://old.example.com/{code}',
  homeUrl: 'https://www.example.com/',
};

const app = new App();
const { data, service, analytics, firewall } = new Shortlink(app, 'Shortener', props);
Tags.of(analytics).add('team', 'marketing');

const own = new Stack(app, 'Own', { env: props.env });
data.alarmTopic.addSubscription(new SqsSubscription(new Queue(own, 'Pager')));
const outputs: Record<string, string | undefined> = {
  Url: service.url,
  LinksTable: data.tableNames.links,
  Stream: data.stream.streamArn,
  Salt: data.visitorSalt.secretArn,
  WebAcl: firewall?.webAclArn,
};
for (const [name, value] of Object.entries(outputs)) new CfnOutput(own, name, { value: value ?? 'none' });
