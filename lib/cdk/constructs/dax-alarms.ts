import { Duration } from 'aws-cdk-lib';
import { MathExpression } from 'aws-cdk-lib/aws-cloudwatch';
import { percentage, type Alarms } from './alarms.js';
import type { ShortlinkFunction } from './shortlink-function.js';

export function watchDax(alarms: Alarms, reader: ShortlinkFunction): void {
  alarms.add('DaxFallbacks', {
    meaning: 'A quarter of lookups have gone past DAX to DynamoDB for 15 minutes.',
    metric: percentage(alarms.count('DaxFallback'), reader.lambda.metricInvocations(), 100),
    atLeast: 25,
    periods: 3,
  });
  // The alarm above needs 100 requests in five minutes, which a small team never has.
  alarms.add('DaxUnused', {
    meaning: "Three quarters of the last day's lookups went past DAX to DynamoDB, so the cluster is paid for in vain.",
    metric: new MathExpression({
      expression: 'IF(fallbacks >= 5, 100 * fallbacks / (fallbacks + FILL(reads, 0)), 0)',
      usingMetrics: { fallbacks: alarms.count('DaxFallback'), reads: alarms.count('DaxRead') },
      period: Duration.days(1),
    }),
    atLeast: 75,
  });
}
