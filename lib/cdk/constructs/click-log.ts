import { Stack } from 'aws-cdk-lib';
import { Endpoint, RealtimeLogConfig } from 'aws-cdk-lib/aws-cloudfront';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IStream } from 'aws-cdk-lib/aws-kinesis';
import { Construct } from 'constructs';
import { clickLogFields } from '../../../lambdas/contract/click-log.js';
import type { Encryption } from './encryption.js';

interface ClickLogProps {
  readonly stream: IStream;
  readonly name: string;
  readonly encryption: Encryption;
}

/** CloudFront's real-time log of every request, into the stream. */
export class ClickLog extends Construct {
  readonly config: RealtimeLogConfig;

  constructor(scope: Construct, id: string, { stream, name, encryption }: ClickLogProps) {
    super(scope, id);
    const { account, region } = Stack.of(this);
    const role = new Role(this, 'Role', {
      assumedBy: new ServicePrincipal('cloudfront.amazonaws.com', {
        conditions: { StringEquals: { 'aws:SourceAccount': account } },
      }),
    });
    const actions = ['DescribeStreamSummary', 'DescribeStream', 'PutRecord', 'PutRecords'];
    role.addToPolicy(
      new PolicyStatement({ actions: actions.map((action) => `kinesis:${action}`), resources: [stream.streamArn] }),
    );
    encryption.grant(role, 'kinesis', 'write');
    this.config = new RealtimeLogConfig(this, 'Config', {
      // The name is required, at most 64 characters, and shared by all regions.
      realtimeLogConfigName: `${name}-${region}-clicks`,
      endPoints: [Endpoint.fromKinesisStream(stream, role)],
      fields: [...clickLogFields],
      samplingRate: 100,
    });
    this.config.node.addDependency(role);
  }
}
