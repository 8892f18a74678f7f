import { Stack } from 'aws-cdk-lib';
import { Dashboard, GraphWidget, LogQueryWidget, MathExpression, type IMetric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IStream } from 'aws-cdk-lib/aws-kinesis';
import type { Construct } from 'constructs';
import type { MetricName } from '../../../lambdas/contract/metrics.js';
import type { Alarms } from './alarms.js';
import type { BackgroundWork } from './background-work.js';
import type { Origin } from './origin.js';
import { visits } from './redirect-alarms.js';
import type { ShortlinkFunction } from './shortlink-function.js';
import type { WebhookDelivery } from './webhook-delivery.js';

interface Watched {
  readonly alarms: Alarms;
  readonly origin: Origin;
  readonly redirect: ShortlinkFunction;
  readonly api: ShortlinkFunction;
  readonly work: BackgroundWork;
  readonly webhooks: WebhookDelivery;
  readonly stream: IStream;
  readonly replicaRegions: readonly string[];
}

const graph = (title: string, ...left: IMetric[]) => new GraphWidget({ title, left, width: 8, leftYAxis: { min: 0 } });

/** A row each for visitors, their failures, the API, the gateway and abuse, the background work, and webhooks. */
export class ServiceDashboard extends Dashboard {
  readonly url: string;

  constructor(scope: Construct, id: string, watched: Watched) {
    super(scope, id);
    const { alarms, origin, redirect, api, work, webhooks, stream, replicaRegions } = watched;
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

    this.addWidgets(
      graph('Visits', visits(stream), lookups),
      graph('Edge hit ratio (%)', hitRatio),
      graph('Lookup time (ms)', ...durations(redirect)),
    );
    this.addWidgets(
      graph('Redirect failures', ...counts('RedirectUnavailable', 'EdgeFunctionFailed'), ...failures(redirect)),
      graph('DAX', ...counts('DaxRead', 'DaxFallback')),
      graph('404 and 410', ...counts('NotFound', 'Gone')),
    );
    this.addWidgets(
      graph('API requests', api.lambda.metricInvocations()),
      graph('API time (ms)', ...durations(api)),
      graph(
        'API failures',
        ...counts('ApiUnavailable', 'CountsUnavailable', 'LeaseFailed', 'CodeCollision'),
        ...failures(api),
      ),
    );
    this.addWidgets(
      graph('Gateway requests', origin.metric('Count'), origin.metric('4xx')),
      graph('Gateway failures', origin.metric('5xx'), origin.metricRejected(), ...counts('OriginSecretRejected')),
      graph('Abuse', ...counts('AbuseReport', 'LinkBlocked', 'ThreatLookupFailed')),
    );
    this.addWidgets(
      graph('Counting lag (ms)', stream.metricGetRecordsIteratorAgeMilliseconds({ statistic: 'Maximum' })),
      graph(
        'Clicks not counted',
        ...counts('SkippedRecord'),
        stream.metricWriteProvisionedThroughputExceeded({ statistic: 'Sum' }),
      ),
      graph(
        'Purges and rescans',
        ...counts('PurgeFailed', 'WildcardPurge'),
        work.purges.deadLetters.with({ label: 'Dead purges' }),
        work.rescans.deadLetters.with({ label: 'Dead rescans' }),
      ),
    );
    this.addWidgets(
      graph('Webhook batches', webhooks.deliver.lambda.metricInvocations()),
      graph('Webhook lag (s)', webhooks.events.lag),
      graph('Webhook failures', ...counts('WebhookEventNotQueued', 'WebhookPaused'), ...failures(webhooks.deliver)),
    );
    if (replicaRegions.length > 0) {
      const inReplicas = (name: MetricName) =>
        replicaRegions.map((region) => alarms.count(name).with({ region, label: region }));
      this.addWidgets(
        graph('Replicas: answers in place of home', ...inReplicas('Failover')),
        graph('Replicas: redirect failures', ...inReplicas('RedirectUnavailable')),
        graph('Replicas: 410', ...inReplicas('Gone')),
      );
    }
    this.addWidgets(
      new LogQueryWidget({
        title: 'Latest errors',
        width: 24,
        logGroupNames: [redirect.logs.logGroupName, api.logs.logGroupName],
        queryLines: ['filter level = "ERROR"', 'fields @timestamp, message, error.name', 'sort @timestamp desc'],
      }),
    );

    const { region } = Stack.of(this);
    this.url = `https://console.aws.amazon.com/cloudwatch/home?region=${region}#dashboards:name=${this.dashboardName}`;
  }
}
