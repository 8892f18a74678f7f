import { Annotations, Fn } from 'aws-cdk-lib';
import {
  GatewayVpcEndpointAwsService,
  Subnet,
  SubnetType,
  Vpc,
  type IVpc,
  type SubnetSelection,
} from 'aws-cdk-lib/aws-ec2';
import type { Construct } from 'constructs';
import type { VpcIds } from '../settings/company-props.js';
import type { Settings } from '../settings/props.js';
import { acknowledge } from './acknowledge.js';

export interface Network {
  readonly vpc: IVpc;
  readonly vpcSubnets: SubnetSelection;
}

/** Its only way out is to DynamoDB. */
function createVpc(scope: Construct, zones: readonly string[] | undefined): Network {
  const vpc = new Vpc(scope, 'Vpc', {
    ...(zones ? { availabilityZones: [...zones] } : { maxAzs: 2 }),
    subnetConfiguration: [{ name: 'Isolated', subnetType: SubnetType.PRIVATE_ISOLATED, cidrMask: 20 }],
    gatewayEndpoints: { DynamoDb: { service: GatewayVpcEndpointAwsService.DYNAMODB } },
    // Nothing is in the default group, and closing it takes a custom resource.
    restrictDefaultSecurityGroup: false,
  });
  acknowledge(vpc, { VPC7: 'The VPC has no route to or from the internet, and holds one function and its cache.' });
  return { vpc, vpcSubnets: { subnetType: SubnetType.PRIVATE_ISOLATED } };
}

/** Nothing reads the zones or the route tables, so no lookup is needed. */
function importVpc(scope: Construct, { vpcId, subnetIds }: VpcIds): Network {
  const vpc = Vpc.fromVpcAttributes(scope, 'Vpc', { vpcId, availabilityZones: [Fn.select(0, Fn.getAzs())] });
  const subnets = subnetIds.map((id, index) => Subnet.fromSubnetId(scope, `Subnet${index}`, id));
  for (const subnet of subnets) Annotations.of(subnet).acknowledgeWarning('@aws-cdk/aws-ec2:noSubnetRouteTableId');
  return { vpc, vpcSubnets: { subnets } };
}

/** The company's VPC, or else a new one. */
export function provideNetwork(scope: Construct, { vpc, vpcSubnets = {}, daxZones }: Settings): Network {
  if (!vpc) return createVpc(scope, daxZones);
  return 'selectSubnets' in vpc ? { vpc, vpcSubnets } : importVpc(scope, vpc);
}
