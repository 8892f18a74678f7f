import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { OWNER_INDEX } from '../../../lambdas/contract/tables.js';
import { sum, type Alarms } from './alarms.js';
import type { Deployment, ShortlinkFunction } from './shortlink-function.js';

const throttles = (kind: 'Read' | 'Write', dimensionsMap: Record<string, string>) =>
  new Metric({ namespace: 'AWS/DynamoDB', metricName: `${kind}ThrottleEvents`, dimensionsMap, statistic: 'Sum' });

export function watchThrottling(alarms: Alarms, { tables }: Deployment, ...functions: ShortlinkFunction[]): void {
  const ofTable = (TableName: string) => [throttles('Read', { TableName }), throttles('Write', { TableName })];
  const ofIndex = throttles('Write', { TableName: tables.links, GlobalSecondaryIndexName: OWNER_INDEX });
  alarms.add('TableThrottling', {
    meaning: 'DynamoDB is throttling a table or the index.',
    metric: sum(...Object.values(tables).flatMap(ofTable), ofIndex),
    atLeast: 10,
  });
  alarms.add('FunctionThrottling', {
    meaning: "Requests were refused because the account's Lambda concurrency is used up.",
    metric: sum(...functions.map(({ lambda }) => lambda.metricThrottles())),
  });
}
