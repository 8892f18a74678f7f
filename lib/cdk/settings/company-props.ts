import type { StackProps } from 'aws-cdk-lib';
import type { IVpc, SubnetSelection } from 'aws-cdk-lib/aws-ec2';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IWebACLRef } from 'aws-cdk-lib/aws-wafv2';

/** Every stack gets these. Each has a name and a description of its own. */
export const stackPropNames = [
  ...(['tags', 'permissionsBoundary', 'synthesizer', 'terminationProtection', 'notificationArns'] as const),
  ...(['crossRegionReferences', 'analyticsReporting', 'suppressTemplateIndentation', 'propertyInjectors'] as const),
] satisfies (keyof StackProps)[];

export type SharedStackProps = Pick<StackProps, (typeof stackPropNames)[number]>;

/** A VPC as cdk.json names it. */
export interface VpcIds {
  readonly vpcId: string;
  readonly subnetIds: readonly string[];
}

/** Resources that you already have. Give each as a construct or by its ARN. docs/construct.md says what they must allow. */
export interface CompanyProps {
  /** A symmetric key for all stored data. An existing deployment needs `standbyKeyArn` first. @default - AWS's keys */
  readonly encryptionKey?: IKey;
  /** As `encryptionKey`. */
  readonly encryptionKeyArn?: string;
  /** A key that the roles may use, but that encrypts nothing: the next key, or the one before. @default - none */
  readonly standbyKeyArn?: string;
  /** Where DAX and the redirect function run. The subnets need a route to DynamoDB. @default - a VPC made for them */
  readonly vpc?: IVpc | VpcIds;
  /** For a `vpc` that is a construct. @default - its private subnets, or else its isolated ones */
  readonly vpcSubnets?: SubnetSelection;
  /** A web ACL with the scope CLOUDFRONT, for every distribution, in place of `firewall`. @default - none */
  readonly webAcl?: IWebACLRef;
  /** As `webAcl`. */
  readonly webAclArn?: string;
  /** Gets every alarm, in place of `alarmEmail`. @default - a topic made for them */
  readonly alarmTopic?: ITopic;
  /** As `alarmTopic`. */
  readonly alarmTopicArn?: string;
}
