import type { CreateTableCommandInput, KeySchemaElement } from '@aws-sdk/client-dynamodb';
import type { KeySchema, TableSchema } from '../../lambdas/contract/tables.js';

const toKeySchema = ({ partitionKey, sortKey }: KeySchema): KeySchemaElement[] => [
  { AttributeName: partitionKey, KeyType: 'HASH' },
  ...(sortKey ? [{ AttributeName: sortKey, KeyType: 'RANGE' as const }] : []),
];

export function tableDefinition(name: string, schema: TableSchema): CreateTableCommandInput {
  const indexes = Object.entries(schema.indexes);
  const attributes = [schema, ...Object.values(schema.indexes)].flatMap(toKeySchema).map((key) => key.AttributeName);
  return {
    TableName: name,
    BillingMode: 'PAY_PER_REQUEST',
    KeySchema: toKeySchema(schema),
    AttributeDefinitions: [...new Set(attributes)].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    GlobalSecondaryIndexes: indexes.length
      ? indexes.map(([IndexName, keys]) => ({
          IndexName,
          KeySchema: toKeySchema(keys),
          Projection: { ProjectionType: 'ALL' },
        }))
      : undefined,
  };
}
