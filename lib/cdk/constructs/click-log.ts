import type { Stack } from 'aws-cdk-lib';
import { Endpoint, RealtimeLogConfig } from 'aws-cdk-lib/aws-cloudfront';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IStream } from 'aws-cdk-lib/aws-kinesis';
import { Construct } from 'constructs';
import { clickLogFields } from '../../../lambdas/contract/click-log.js';
import type { Deployment } from './shortlink-function.js';

const ACTIONS = ['kinesis:DescribeStreamSummary', 'kinesis:DescribeStream', 'kinesis:PutRecord', 'kinesis:PutRecords'];

/** CloudFront's real-time log of every request, into the stream. */
export function addClickLog(stack: Stack, { settings, encryption }: Deployment, stream: IStream): RealtimeLogConfig {
  const scope = new Construct(stack, 'ClickLog');
  const conditions = { StringEquals: { 'aws:SourceAccount': stack.account } };
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('cloudfront.amazonaws.com', { conditions }) });
  role.addToPolicy(new PolicyStatement({ actions: ACTIONS, resources: [stream.streamArn] }));
  encryption.grant(role, 'kinesis', 'write');
  const config = new RealtimeLogConfig(scope, 'Config', {
    // The name is required, at most 64 characters, and shared by all regions.
    realtimeLogConfigName: `${settings.name}-${stack.region}-clicks`,
    endPoints: [Endpoint.fromKinesisStream(stream, role)],
    fields: [...clickLogFields],
    samplingRate: 100,
  });
  config.node.addDependency(role);
  return config;
}
