import { RemovalPolicy, Stack, Token } from 'aws-cdk-lib';
import {
  AttributeType,
  Billing,
  StreamViewType,
  TableEncryptionV2,
  TableV2,
  type CfnGlobalTable,
} from 'aws-cdk-lib/aws-dynamodb';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { Construct } from 'constructs';
import { TTL_ATTRIBUTE, type KeySchema, type TableSchema } from '../../../lambdas/contract/tables.js';
import type { ReplicaProps } from '../settings/props.js';

const keys = ({ partitionKey, sortKey }: KeySchema) => ({
  partitionKey: { name: partitionKey, type: AttributeType.STRING },
  sortKey: sortKey === undefined ? undefined : { name: sortKey, type: AttributeType.STRING },
});

export const tableArn = (scope: Construct, name: string): string =>
  Stack.of(scope).formatArn({ service: 'dynamodb', resource: 'table', resourceName: name });

interface ContractTableProps {
  readonly schema: TableSchema;
  readonly throwaway: boolean;
  /** @default - DynamoDB's own key */
  readonly key?: IKey;
  /** For a table that can have replicas, even if it has none. @default - it cannot */
  readonly replicas?: readonly ReplicaProps[];
}

/** A table of the contract. Unless `throwaway`, it is retained, backed up and protected from deletion. */
export class ContractTable extends TableV2 {
  constructor(scope: Construct, id: string, { schema, throwaway, key, replicas }: ContractTableProps) {
    const hasRegion = !Token.isUnresolved(Stack.of(scope).region);
    const replicaKeys = Object.fromEntries(replicas?.map((one) => [one.region, one.encryptionKeyArn ?? '']) ?? []);
    super(scope, id, {
      ...keys(schema),
      globalSecondaryIndexes: Object.entries(schema.indexes).map(([indexName, key]) => ({ indexName, ...keys(key) })),
      billing: Billing.onDemand(),
      encryption:
        key && (hasRegion ? TableEncryptionV2.customerManagedKey(key, replicaKeys) : TableEncryptionV2.awsManagedKey()),
      // Replicas need the stream, and it cannot be turned on or off while there is one. Unread, it costs nothing.
      dynamoStream: replicas && StreamViewType.NEW_AND_OLD_IMAGES,
      // A replica is a copy: the backups are at home, and it must be free to be removed.
      replicas: replicas?.map(({ region }) => ({
        region,
        deletionProtection: false,
        pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: false },
      })),
      timeToLiveAttribute: TTL_ATTRIBUTE,
      // Deleting a table that has recovery on leaves a system backup behind.
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: !throwaway },
      deletionProtection: !throwaway,
      removalPolicy: throwaway ? RemovalPolicy.DESTROY : RemovalPolicy.RETAIN,
    });
    if (!key || hasRegion) return;
    // TableV2 refuses a key in a stack without a region, though CloudFormation only needs it on the one replica.
    const resource = this.node.defaultChild as CfnGlobalTable;
    resource.addPropertyOverride('Replicas.0.SSESpecification.KMSMasterKeyId', key.keyArn);
  }
}
