import { Duration } from 'aws-cdk-lib';
import { CfnCluster, CfnParameterGroup, CfnSubnetGroup } from 'aws-cdk-lib/aws-dax';
import { Port, SecurityGroup } from 'aws-cdk-lib/aws-ec2';
import { Rule, RuleTargetInput, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Construct } from 'constructs';
import { lifetimes } from '../../../lambdas/contract/lifetimes.js';
import type { Alarms } from './alarms.js';
import { tableArn } from './contract-table.js';
import { watchDax } from './dax-alarms.js';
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

  constructor(scope: Construct, id: string, { settings, tables, encryption }: Deployment) {
    super(scope, id);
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
    reader.allow(['dax:GetItem'], this.cluster.attrArn);
    reader.setEnv('daxEndpoint', this.cluster.attrClusterDiscoveryEndpointUrl);

    new Rule(this, 'KeepAttached', {
      description: 'Lambda takes the network interfaces of an idle function away, and its next visitor gets an error.',
      schedule: Schedule.rate(Duration.days(1)),
      targets: [new LambdaFunction(reader.lambda, { event: RuleTargetInput.fromObject(IDLE_REQUEST) })],
    });

    watchDax(alarms, reader);
  }
}
