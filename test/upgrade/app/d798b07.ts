// A user's CDK app, with what the release d798b07 added. Never edit what it uses: add to it.
import { App, CfnOutput, Stack } from 'aws-cdk-lib';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { Shortlink, type ApiKeyProps, type DomainProps, type ReplicaProps } from 'shortlink';

const env = { account: '000000000000', region: 'us-east-1' };
const certificateArn = 'arn:aws:acm:us-east-1:000000000000:certificate/11111111-2222-3333-4444-555555555555';
const brand: DomainProps = { name: 'go.brand.example', certificateArn, ignoreCase: true };
const replica: ReplicaProps = { region: 'eu-west-1', encryptionKeyArn: 'arn:aws:kms:eu-west-1:000000000000:key/1' };
const mailer: ApiKeyProps = { owner: 'orders', role: 'author', createsPerHour: 500 };

const app = new App();
const platform = new Stack(app, 'Platform', { env });
const links = new Shortlink(app, 'Links', {
  env,
  dax: false,
  dashboard: false,
  tags: { team: 'web' },
  encryptionKey: new Key(platform, 'Key'),
  alarmTopic: new Topic(platform, 'Pager'),
  domains: [brand],
  replicaRegions: [replica],
  clickExport: true,
  codeStyle: 'readable',
  oidc: {
    issuer: 'https://id.example',
    clientId: 'shortlink',
    clientSecret: 'oidc',
    access: [{ group: 'Marketing', owner: 'marketing', role: 'author' }],
  },
});

const own = new Stack(app, 'Own', { env });
const outputs: Record<string, string | undefined> = {
  Url: links.url,
  Distribution: links.distribution.distributionId,
  Brand: links.furtherDistributions.get(brand.name)?.distributionId,
  LinksTable: links.tables.links.tableName,
  Stream: links.stream.streamArn,
  Bucket: links.exportBucket?.bucketName,
  Topic: links.alarmTopic.topicArn,
  AdminSecret: links.adminSecret.secretArn,
  MailerSecret: links.addApiKey('mailer', mailer).secretName,
  Stacks: [links.clickExport, ...links.replicas].map((stack) => stack?.stackName).join(),
};
for (const [name, value] of Object.entries(outputs)) new CfnOutput(own, name, { value: value ?? 'none' });
