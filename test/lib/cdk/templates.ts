import { beforeAll } from '@jest/globals';
import { synthesise } from '../../e2e/assembly/synthesise.js';

export const DOMAIN = {
  domainName: 'go.example.com',
  certificateArn: 'arn:aws:acm:us-east-1:123456789012:certificate/11111111-2222-3333-4444-555555555555',
};

export const OIDC = {
  issuer: 'https://id.example',
  clientId: 'shortlink',
  clientSecret: 'keys/oidc',
  access: [{ group: 'Marketing', owner: 'marketing', role: 'author' }],
};

/** Every option on, as text, which is how `-c` passes it. */
export const EVERYTHING = {
  ...DOMAIN,
  name: 'A-name-of-24-characters1',
  hostedZoneId: 'Z0123456789ABC',
  firewall: 'true',
  firewallRequests: '5000',
  firewallApiRequests: '600',
  originShieldRegion: 'eu-west-1',
  originSecrets: '2,1',
  daxNodeType: 'dax.r5.large',
  daxNodes: '5',
  daxZones: 'eu-west-1a,eu-west-1b,eu-west-1c',
  streamShards: '6',
  streamRetentionHours: '168',
  logRetentionDays: '90',
  alarmEmail: 'ops@example.com',
  webRiskSecret: 'keys/web-risk',
  oidc: JSON.stringify(OIDC),
  linksTable: 'links-restored',
  clicksTable: 'clicks-restored',
  controlTable: 'control-restored',
  anonymous: 'yes',
  clickExport: 'true',
  reservedAliases: 'about, jobs',
};

export const REPLICAS = { env: { region: 'us-east-1' }, replicaRegions: 'eu-west-1,ap-southeast-2' };

/** A company's own resources, as cdk.json names them. */
export const COMPANY = {
  encryptionKeyArn: 'arn:aws:kms:eu-west-1:123456789012:key/11111111-2222-3333-4444-555555555555',
  vpc: { vpcId: 'vpc-0123abcd', subnetIds: ['subnet-0123abcd', 'subnet-4567abcd'] },
  webAclArn: 'arn:aws:wafv2:us-east-1:123456789012:global/webacl/company/11111111-2222-3333-4444-555555555555',
  alarmTopicArn: 'arn:aws:sns:eu-west-1:123456789012:pager',
  tags: { team: 'web' },
};

export const SMALLEST = { dax: false, throwaway: true };

const OPTIONS = {
  'no DAX': { dax: false },
  throwaway: { throwaway: true },
  firewall: { firewall: true },
  domain: { ...DOMAIN, hostedZoneId: 'Z0123456789ABC' },
  'a fixed region': { env: { region: 'eu-west-1' } },
  'adopted tables': { linksTable: 'links', clicksTable: 'clicks', controlTable: 'control' },
  'shards and Web Risk': { streamShards: 1, webRiskSecret: 'web-risk', originShieldRegion: 'eu-west-1' },
};

const parity = (bits) => bits.toString(2).replaceAll('0', '').length % 2;

/** Pairs of a name and settings. They are an orthogonal array: every two options meet in all four combinations. */
export const MIXES = Array.from({ length: 8 }, (_, row) => {
  const names = Object.keys(OPTIONS).filter((_, index) => parity(row & (index + 1)));
  return [names.join(', ') || 'the defaults', Object.assign({}, ...names.map((name) => OPTIONS[name]))];
});

/** The stacks that the built app makes for `settings`, once the tests begin. It spares a test file loading the CDK. */
export function useStacks(settings) {
  const stacks = {};
  beforeAll(async () => Object.assign(stacks, await synthesise(settings)), 180_000);
  return stacks;
}

/** A stack's resources of a type such as `SQS::Queue`, or of any type, each with its logical `id`. */
export const resources = (stack, type) =>
  Object.entries(stack.template.Resources)
    .map(([id, resource]) => ({ id, ...resource }))
    .filter(({ Type }) => !type || Type === `AWS::${type}`);

/** The one resource of a type whose logical id starts with `prefix`. */
export function only(stack, type, prefix = '') {
  const found = resources(stack, type).filter(({ id }) => id.startsWith(prefix));
  if (found.length !== 1) throw new Error(`${stack.name} has ${found.length} of ${type} ${prefix}.`);
  return found[0];
}

export const everyResource = (stacks, type) => Object.values(stacks).flatMap((stack) => resources(stack, type));
