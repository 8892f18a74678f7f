import type { Stack } from 'aws-cdk-lib';
import { Dashboard, GraphWidget, LogQueryWidget, MathExpression, type IMetric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IStream } from 'aws-cdk-lib/aws-kinesis';
import type { MetricName } from '../../../lambdas/contract/metrics.js';
import type { Alarms } from './alarms.js';
import type { BackgroundWork } from './background-work.js';
import type { JobWorker } from './job-worker.js';
import type { Origin } from './origin.js';
import { visits } from './redirect-function.js';
import type { ShortlinkFunction } from './shortlink-function.js';
import type { WorkQueue } from './work-queue.js';

interface Watched {
  readonly origin: Origin;
  readonly redirect: ShortlinkFunction;
  readonly api: ShortlinkFunction;
  readonly work: BackgroundWork;
  readonly jobs: JobWorker;
  readonly deliver: ShortlinkFunction;
  readonly webhookEvents: WorkQueue;
  readonly stream: IStream;
  readonly replicaRegions: readonly string[];
}

const graph = (title: string, ...left: IMetric[]) => new GraphWidget({ title, left, width: 8, leftYAxis: { min: 0 } });

/** Graphs of visitors, their failures, the API, the gateway and abuse, background work, webhooks and jobs. Gives its URL. */
export function addDashboard(stack: Stack, alarms: Alarms, watched: Watched): string {
  const { origin, redirect, api, work, jobs, deliver, webhookEvents, stream, replicaRegions } = watched;
  const counts = (...names: MetricName[]) => names.map((name) => alarms.count(name));
  const durations = ({ lambda }: ShortlinkFunction) =>
    ['p50', 'p99'].map((statistic) => lambda.metricDuration({ statistic, label: statistic }));
  const failures = ({ lambda }: ShortlinkFunction) => [lambda.metricErrors(), lambda.metricThrottles()];
  const lookups = redirect.lambda.metricInvocations({ label: 'Lookups at the origin' });
  const hitRatio = new MathExpression({
    label: 'Hit ratio',
    expression: '100 * (1 - FILL(lookups, 0) / visits)',
    usingMetrics: { lookups, visits: visits(stream) },
  });
  const inReplicas = (name: MetricName) =>
    replicaRegions.map((region) => alarms.count(name).with({ region, label: region }));
  const refusedRecords = stream.metricWriteProvisionedThroughputExceeded({ statistic: 'Sum' });
  const apiFaults = counts('ApiUnavailable', 'CountsUnavailable', 'LeaseFailed', 'CodeCollision');
  const deadWork = [
    work.purges.deadLetters.with({ label: 'Dead purges' }),
    work.rescans.deadLetters.with({ label: 'Dead rescans' }),
  ];
  const deadSteps = jobs.steps.deadLetters.with({ label: 'Dead steps' });

  // A row wraps when it is full, which is after three graphs.
  const dashboard = new Dashboard(stack, 'Dashboard');
  dashboard.addWidgets(
    graph('Visits', visits(stream), lookups),
    graph('Edge hit ratio (%)', hitRatio),
    graph('Lookup time (ms)', ...durations(redirect)),
    graph('Redirect failures', ...counts('RedirectUnavailable', 'EdgeFunctionFailed'), ...failures(redirect)),
    graph('DAX', ...counts('DaxRead', 'DaxFallback')),
    graph('404 and 410', ...counts('NotFound', 'Gone')),
    graph('API requests', api.lambda.metricInvocations()),
    graph('API time (ms)', ...durations(api)),
    graph('API failures', ...apiFaults, ...failures(api)),
    graph('Gateway requests', origin.metric('Count'), origin.metric('4xx')),
    graph('Gateway failures', origin.metric('5xx'), origin.metricRejected(), ...counts('OriginSecretRejected')),
    graph('Abuse', ...counts('AbuseReport', 'LinkBlocked', 'ThreatLookupFailed')),
    graph('Counting lag (ms)', stream.metricGetRecordsIteratorAgeMilliseconds({ statistic: 'Maximum' })),
    graph('Clicks not counted', ...counts('SkippedRecord'), refusedRecords),
    graph('Purges and rescans', ...counts('PurgeFailed', 'WildcardPurge'), ...deadWork),
    graph('Webhook batches', deliver.lambda.metricInvocations()),
    graph('Webhook lag (s)', webhookEvents.lag),
    graph('Webhook failures', ...counts('WebhookEventNotQueued', 'WebhookPaused'), ...failures(deliver)),
    graph('Job steps', jobs.worker.lambda.metricInvocations()),
    graph('Job lag (s)', jobs.steps.lag),
    graph('Job failures', ...counts('JobFailed'), ...failures(jobs.worker), deadSteps),
  );
  if (replicaRegions.length > 0) {
    dashboard.addWidgets(
      graph('Replicas: answers in place of home', ...inReplicas('Failover')),
      graph('Replicas: redirect failures', ...inReplicas('RedirectUnavailable')),
      graph('Replicas: 410', ...inReplicas('Gone')),
    );
  }
  dashboard.addWidgets(
    new LogQueryWidget({
      title: 'Latest errors',
      width: 24,
      logGroupNames: [redirect.logs.logGroupName, api.logs.logGroupName],
      queryLines: ['filter level = "ERROR"', 'fields @timestamp, message, error.name', 'sort @timestamp desc'],
    }),
  );
  return `https://console.aws.amazon.com/cloudwatch/home?region=${stack.region}#dashboards:name=${dashboard.dashboardName}`;
}
