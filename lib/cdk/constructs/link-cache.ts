import { Duration } from 'aws-cdk-lib';
import { MathExpression } from 'aws-cdk-lib/aws-cloudwatch';
import { CfnCluster, CfnParameterGroup, CfnSubnetGroup } from 'aws-cdk-lib/aws-dax';
import { Port, SecurityGroup } from 'aws-cdk-lib/aws-ec2';
import { Rule, RuleTargetInput, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Construct } from 'constructs';
import { lifetimes } from '../../../lambdas/contract/lifetimes.js';
import { percentage, type Alarms } from './alarms.js';
import { tableArn } from './contract-table.js';
import { provideNetwork, type Network } from './network.js';
import type { Deployment, ShortlinkFunction } from './shortlink-function.js';

const DAX_TLS_PORT = 9111;

/** This request lacks the origin secret, so the function rejects it and reads nothing. */
const IDLE_REQUEST = {
  version: '2.0',
  rawPath: '/',
  rawQueryString: '',
  headers: {},
  requestContext: { http: { method: 'GET', path: '/' } },
};

/** DAX in front of the links table. */
export class LinkCache extends Construct {
  readonly network: Network;
  private readonly cluster: CfnCluster;
  private readonly securityGroup: SecurityGroup;

  constructor(scope: Construct, { settings, tables, encryption }: Deployment) {
    super(scope, 'Cache');
    this.network = provideNetwork(this, settings);
    const { vpc, vpcSubnets } = this.network;

    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('dax.amazonaws.com') });
    const actions = ['dynamodb:GetItem', 'dynamodb:DescribeTable'];
    role.addToPolicy(new PolicyStatement({ actions, resources: [tableArn(this, tables.links)] }));
    encryption.grant(role, 'dynamodb', 'read');

    // A parameter group that is in use cannot be changed, so its id has the lifetime: a new one makes a new group.
    const ttl = String(lifetimes.dax * 1000);
    const parameters = new CfnParameterGroup(this, `Ttl${ttl}`, {
      description: 'Shortlink: how long DAX keeps a link',
      parameterNameValues: { 'record-ttl-millis': ttl, 'query-ttl-millis': ttl },
    });
    const subnets = new CfnSubnetGroup(this, 'Subnets', {
      description: 'Shortlink: isolated subnets',
      subnetIds: vpc.selectSubnets(vpcSubnets).subnetIds,
    });
    this.securityGroup = new SecurityGroup(this, 'SecurityGroup', { vpc });
    this.cluster = new CfnCluster(this, 'Cluster', {
      iamRoleArn: role.roleArn,
      nodeType: settings.daxNodeType,
      replicationFactor: settings.daxNodes,
      clusterEndpointEncryptionType: 'TLS',
      sseSpecification: { sseEnabled: true },
      parameterGroupName: parameters.ref,
      subnetGroupName: subnets.ref,
      securityGroupIds: [this.securityGroup.securityGroupId],
    });
    this.cluster.node.addDependency(role);
  }

  /** `reader` must be in `network`. */
  serve(reader: ShortlinkFunction, alarms: Alarms): void {
    this.securityGroup.connections.allowFrom(reader.lambda, Port.tcp(DAX_TLS_PORT), 'Redirects');
    reader.allow(['dax:GetItem'], [this.cluster.attrArn]);
    reader.setEnv('daxEndpoint', this.cluster.attrClusterDiscoveryEndpointUrl);

    new Rule(this, 'KeepAttached', {
      description: 'Lambda takes the network interfaces of an idle function away, and its next visitor gets an error.',
      schedule: Schedule.rate(Duration.days(1)),
      targets: [new LambdaFunction(reader.lambda, { event: RuleTargetInput.fromObject(IDLE_REQUEST) })],
    });

    alarms.add('DaxFallbacks', {
      meaning: 'A quarter of lookups have gone past DAX to DynamoDB for 15 minutes.',
      metric: percentage(alarms.count('DaxFallback'), reader.lambda.metricInvocations(), 100),
      atLeast: 25,
      periods: 3,
    });
    // The alarm above needs 100 requests in five minutes, which a small team never has.
    alarms.add('DaxUnused', {
      meaning:
        "Three quarters of the last day's lookups went past DAX to DynamoDB, so the cluster is paid for in vain.",
      metric: new MathExpression({
        expression: 'IF(fallbacks >= 5, 100 * fallbacks / (fallbacks + FILL(reads, 0)), 0)',
        usingMetrics: { fallbacks: alarms.count('DaxFallback'), reads: alarms.count('DaxRead') },
        period: Duration.days(1),
      }),
      atLeast: 75,
    });
  }
}
