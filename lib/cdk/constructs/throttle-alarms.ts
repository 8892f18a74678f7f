import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IStream } from 'aws-cdk-lib/aws-kinesis';
import { OWNER_INDEX } from '../../../lambdas/contract/tables.js';
import { sum, type Alarms } from './alarms.js';
import type { Deployment, ShortlinkFunction } from './shortlink-function.js';

interface Throttled {
  readonly tables: Pick<Deployment['tables'], 'links'>;
  /** @default - the region has none */
  readonly stream?: IStream;
  readonly functions: readonly ShortlinkFunction[];
}

const throttles = (kind: 'Read' | 'Write', dimensionsMap: Record<string, string>) =>
  new Metric({ namespace: 'AWS/DynamoDB', metricName: `${kind}ThrottleEvents`, dimensionsMap, statistic: 'Sum' });

export function watchThrottling(alarms: Alarms, { tables, stream, functions }: Throttled): void {
  alarms.add('TableThrottling', {
    meaning: 'DynamoDB is throttling a table or the index.',
    metric: sum(
      ...Object.values(tables).flatMap((TableName) => [
        throttles('Read', { TableName }),
        throttles('Write', { TableName }),
      ]),
      throttles('Write', { TableName: tables.links, GlobalSecondaryIndexName: OWNER_INDEX }),
    ),
    atLeast: 10,
  });
  alarms.add('FunctionThrottling', {
    meaning: "Requests were refused because the account's Lambda concurrency is used up.",
    metric: sum(...functions.map(({ lambda }) => lambda.metricThrottles())),
  });
  if (!stream) return;
  alarms.add('StreamThrottling', {
    meaning: 'The stream refused log records, so clicks may be lost.',
    metric: stream.metricWriteProvisionedThroughputExceeded({ statistic: 'Sum' }),
  });
}
