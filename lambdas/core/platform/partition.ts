import type { QueryCommandInput } from '@aws-sdk/lib-dynamodb';

/** A strongly consistent query of one partition of the control table. */
export const partitionQuery = (pk: string): Omit<QueryCommandInput, 'TableName'> => ({
  KeyConditionExpression: 'pk = :pk',
  ExpressionAttributeValues: { ':pk': pk },
  ConsistentRead: true,
});
