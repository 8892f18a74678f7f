import * as z from 'zod';
import type { CompanyProps, VpcIds } from './company-props.js';
import { fields, flag, json, known, list, text } from './kinds.js';
import type { Settings, ShortlinkProps } from './props.js';
import { isConstruct } from './tokens.js';

/** An object that only code can give. */
const inCode = <Name extends keyof ShortlinkProps>(expected: string, isValid: (value: object) => boolean) =>
  z.custom<NonNullable<ShortlinkProps[Name]>>(
    (value) => typeof value === 'object' && value !== null && isValid(value),
    expected,
  );

// IAM ignores a grant on an alias.
const keyArn = text("a KMS key's ARN, and not an alias", /^arn:aws[a-z-]*:kms:[a-z\d-]+:\d{12}:key\/[\w-]+$/);

const vpcIds = json(
  fields({
    vpcId: text("a VPC's id, such as vpc-0123abcd", /^vpc-[\da-f]+$/),
    subnetIds: list(text("subnets' ids, such as subnet-0123abcd", /^subnet-[\da-f]+$/)).refine(
      (ids) => ids.length > 0 && new Set(ids).size === ids.length,
      'one or more different subnets',
    ),
  }),
);

const vpc = z.unknown().transform((value, context): CompanyProps['vpc'] => {
  if (isConstruct(value) && 'selectSubnets' in (value as object)) return value as CompanyProps['vpc'];
  const { data, error } = vpcIds.safeParse(isConstruct(value) ? String(value) : value, { reportInput: true });
  context.issues.push(...((error?.issues ?? []) as z.core.$ZodRawIssue[]));
  return data satisfies VpcIds | undefined;
});

/** What cdk.json can hold too. */
export const companyKinds = {
  encryptionKeyArn: keyArn,
  standbyKeyArn: keyArn,
  vpc,
  webAclArn: text(
    'the ARN of a web ACL with the scope CLOUDFRONT, which is in us-east-1',
    /^arn:aws:wafv2:us-east-1:\d{12}:global\/webacl\/[\w-]+\/[\w-]+$/,
  ),
  alarmTopicArn: text("a standard SNS topic's ARN", /^arn:aws[a-z-]*:sns:[a-z\d-]+:\d{12}:[\w-]+$/),
  tags: json(known(z.record(z.string(), z.string('text'), 'an object such as {"team": "web"}'))),
};

export const codeOnlyKinds = {
  encryptionKey: inCode<'encryptionKey'>(
    'a KMS key, and not an alias (an ARN goes in encryptionKeyArn)',
    (key) => 'keyArn' in key && !('aliasName' in key),
  ),
  vpcSubnets: inCode<'vpcSubnets'>('a SubnetSelection', (selection) => !Array.isArray(selection)),
  webAcl: inCode<'webAcl'>(
    'a web ACL with the scope CLOUDFRONT (an ARN goes in webAclArn)',
    (acl) => 'webAclRef' in acl && !('scope' in acl && acl.scope === 'REGIONAL'),
  ),
  alarmTopic: inCode<'alarmTopic'>(
    'a standard SNS topic (an ARN goes in alarmTopicArn)',
    (topic) => 'topicArn' in topic && !('fifo' in topic && topic.fifo),
  ),
  permissionsBoundary: inCode<'permissionsBoundary'>(
    'a PermissionsBoundary (cdk.json has @aws-cdk/core:permissionsBoundary)',
    (boundary) => '_bind' in boundary,
  ),
  synthesizer: inCode<'synthesizer'>(
    'a synthesizer that several stacks can share, such as DefaultStackSynthesizer',
    (synthesizer) => 'reusableBind' in synthesizer,
  ),
  propertyInjectors: inCode<'propertyInjectors'>('a list of property injectors', Array.isArray),
  notificationArns: known(list(z.string())),
  terminationProtection: flag,
  crossRegionReferences: flag,
  analyticsReporting: flag,
  suppressTemplateIndentation: flag,
};

/** Pairs of which only one may be set. */
const RIVALS = [
  ['encryptionKey', 'encryptionKeyArn'],
  ['webAcl', 'webAclArn'],
  ['webAcl', 'firewall'],
  ['webAclArn', 'firewall'],
  ['alarmTopic', 'alarmTopicArn'],
  ['vpc', 'daxZones'],
] as const;

export function findCompanyConflicts(settings: Settings): string[] {
  const problems = RIVALS.filter((pair) => pair.every((name) => settings[name])).map(
    ([one, other]) => `Set ${one} or ${other}, but not both.`,
  );
  const topics = [
    settings.alarmTopic ?? settings.alarmTopicArn,
    ...(settings.replicaRegions ?? []).map(({ alarmTopicArn }) => alarmTopicArn),
  ];
  if (settings.alarmEmail && topics.every(Boolean)) {
    problems.push('alarmEmail would get nothing, because every alarm goes to your own topic. Subscribe it there.');
  }
  if (settings.vpcSubnets && !isConstruct(settings.vpc)) problems.push('vpcSubnets needs vpc to be a construct.');
  return problems;
}
