import { MathExpression } from 'aws-cdk-lib/aws-cloudwatch';
import type { Alarms } from './alarms.js';
import type { Origin } from './origin.js';

/** The failures in front of the functions' own code, which their error counts do not see. */
export function watchOrigin(alarms: Alarms, origin: Origin): void {
  alarms.add('GatewayErrors', {
    meaning: 'API Gateway is answering with 5xx.',
    metric: origin.metric('5xx'),
    atLeast: 5,
  });
  alarms.add('GatewayThrottling', {
    meaning: 'API Gateway has rejected 1% of requests before they reached a function, most likely with 429.',
    metric: new MathExpression({
      expression: 'IF(rejected >= 5, 100 * rejected / requests, 0)',
      usingMetrics: { rejected: origin.metricRejected(), requests: origin.metric('Count') },
    }),
    // Lambda's counts may arrive after the gateway's, so the latest period alone can show a gap that is not there.
    periods: 2,
  });
  alarms.add('OriginSecretRejected', {
    meaning: "The functions are rejecting CloudFront's origin secret, so visitors get 403.",
    metric: alarms.count('OriginSecretRejected'),
    atLeast: 3,
  });
}
