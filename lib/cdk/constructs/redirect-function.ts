import { MathExpression } from 'aws-cdk-lib/aws-cloudwatch';
import type { IStream } from 'aws-cdk-lib/aws-kinesis';
import { collectWellKnown, WELL_KNOWN_FILE } from '../../../lambdas/contract/domains.js';
import type { Settings } from '../settings/props.js';
import { percentage, sum, type Alarms } from './alarms.js';
import type { ShortlinkFunction } from './shortlink-function.js';

/**
 * Visitors' requests, cache hits included: the stream gets a record for each. CloudFront's own metrics are in us-east-1
 * only, where an alarm of another region cannot see them.
 */
export const visits = (stream: IStream) => stream.metricIncomingRecords({ statistic: 'Sum', label: 'Visits' });

/** The files go in a layer: they are too large for the environment, and the function can reach no other store. */
export function serveWellKnown(redirect: ShortlinkFunction, { wellKnown, domains = [] }: Settings): void {
  const text = collectWellKnown(wellKnown, domains);
  if (text !== undefined) redirect.useFile('wellKnownFile', { id: 'WellKnown', file: WELL_KNOWN_FILE, text });
}

/** The alarms of every region that answers redirects. */
export function watchRedirectFunction(alarms: Alarms, { lambda }: ShortlinkFunction): void {
  const calls = lambda.metricInvocations();
  alarms.add('RedirectErrors', {
    meaning: 'Visitors are getting errors in place of redirects.',
    metric: sum(alarms.count('RedirectUnavailable'), lambda.metricErrors()),
    atLeast: 5,
  });
  alarms.add('RedirectLatency', {
    meaning: 'One in a hundred lookups has taken over 500 ms for 15 minutes.',
    metric: new MathExpression({
      expression: 'IF(calls >= 500, slowest, 0)',
      usingMetrics: { calls, slowest: lambda.metricDuration({ statistic: 'p99' }) },
    }),
    atLeast: 500,
    periods: 3,
  });
}

export function watchRedirects(alarms: Alarms, redirect: ShortlinkFunction, stream: IStream): void {
  watchRedirectFunction(alarms, redirect);
  const calls = redirect.lambda.metricInvocations();
  alarms.add('EdgeHitRatio', {
    meaning: 'Under heavy traffic, the edge cache has answered under 5% of visits for 15 minutes.',
    metric: percentage(calls, visits(stream), 30_000),
    atLeast: 95,
    periods: 3,
  });
  alarms.add('NotFoundRate', {
    meaning: 'Half of the lookups have been for unknown codes for 15 minutes.',
    metric: percentage(alarms.count('NotFound'), calls, 300),
    atLeast: 50,
    periods: 3,
  });
  alarms.add('GoneRate', {
    meaning: 'A quarter of lookups have been for expired, disabled, deleted or blocked links for 15 minutes.',
    metric: percentage(alarms.count('Gone'), calls, 300),
    atLeast: 25,
    periods: 3,
  });
  alarms.add('ClickLogSilent', {
    meaning: 'Visitors are being served, but CloudFront has logged none of them for 15 minutes.',
    metric: new MathExpression({
      expression: 'IF(FILL(logged, 0) == 0, calls, 0)',
      usingMetrics: { calls, logged: visits(stream) },
    }),
    atLeast: 5,
    periods: 3,
  });
}
