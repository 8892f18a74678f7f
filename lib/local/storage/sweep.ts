import type { ScanOutput } from '@aws-sdk/client-dynamodb';
import { DAY_SECONDS } from '../../../lambdas/contract/time.js';
import type { TablePlan } from '../blueprint.js';
import type { Clock } from '../clock.js';
import { ignoreError, type StorageCall } from './client.js';

/** DynamoDB's TTL ignores a time that is older than this. */
const OLDEST_SECONDS = 5 * 365 * DAY_SECONDS;

/** Does the work of DynamoDB's TTL: removes the items whose time has passed. */
export async function sweepTable(call: StorageCall, { definition, ttlAttribute }: TablePlan, clock: Clock) {
  if (!ttlAttribute) return;
  const { TableName, KeySchema = [] } = definition;
  const now = Math.floor(clock.now() / 1000);
  const expired = '#ttl BETWEEN :oldest AND :now';
  const keys = Object.fromEntries(KeySchema.map((key, index) => [`#key${index}`, key.AttributeName]));
  const ExpressionAttributeValues = { ':oldest': { N: String(now - OLDEST_SECONDS) }, ':now': { N: String(now) } };
  let page: ScanOutput = {};
  do {
    page = await call<ScanOutput>('Scan', {
      TableName,
      Limit: 500,
      ExclusiveStartKey: page.LastEvaluatedKey,
      FilterExpression: expired,
      ProjectionExpression: Object.keys(keys).join(', '),
      ExpressionAttributeNames: { '#ttl': ttlAttribute, ...keys },
      ExpressionAttributeValues,
    });
    for (const Key of page.Items ?? []) {
      // The item's TTL may have been extended since the scan.
      await call('DeleteItem', {
        TableName,
        Key,
        ConditionExpression: expired,
        ExpressionAttributeNames: { '#ttl': ttlAttribute },
        ExpressionAttributeValues,
      }).catch(ignoreError('ConditionalCheckFailedException'));
    }
  } while (page.LastEvaluatedKey);
}
