import { configDefaults, toVariableName } from '../../../lambdas/contract/config.js';
import { METRIC_NAMESPACE, type MetricName } from '../../../lambdas/contract/metrics.js';
import { INCLUDED_RETENTION_HOURS, priceStanding } from './standing.js';
import { listAlarmMetrics, listResources, type Template } from './templates.js';

export type Deployment = ReturnType<typeof readDeployment>;

/** Custom metrics that ordinary traffic writes. The others are written only on a fault or a report. */
const ROUTINE_METRICS: readonly string[] = ['NotFound', 'Gone', 'DaxRead'] satisfies MetricName[];

/** What the model needs to know of a deployment. All of it is read from the templates. */
export function readDeployment(templates: readonly Template[]) {
  const resources = listResources(templates);
  const find = (wanted: string) => resources.flatMap(({ type, properties }) => (type === wanted ? properties : []));
  /** Only the functions that use a setting have it. */
  const readLargest = (name: 'edgeCacheSeconds' | 'retentionDays'): number =>
    Math.max(
      ...find('Lambda::Function').map(({ Environment }) => Number(Environment?.Variables[toVariableName(name)] ?? 0)),
    ) || configDefaults[name];
  const [stream] = find('Kinesis::Stream');
  const [distribution] = find('CloudFront::Distribution');
  const routine = find('CloudWatch::Alarm')
    .flatMap(listAlarmMetrics)
    .filter(({ Namespace, MetricName = '' }) => Namespace === METRIC_NAMESPACE && ROUTINE_METRICS.includes(MetricName));

  return {
    standing: priceStanding(templates),
    edgeCacheSeconds: readLargest('edgeCacheSeconds'),
    /** CloudFront Functions that run for each redirect. */
    edgeFunctions: distribution?.DistributionConfig?.DefaultCacheBehavior.FunctionAssociations?.length ?? 0,
    /** Regions that serve redirects, besides home. */
    replicas: find('ApiGatewayV2::Api').length - 1,
    dax: find('DAX::Cluster').length > 0,
    /** Provisioned shards. Undefined for an on-demand stream. */
    shards: stream?.ShardCount,
    streamRetentionHours: stream?.RetentionPeriodHours ?? INCLUDED_RETENTION_HOURS,
    retentionDays: readLargest('retentionDays'),
    clickDetailDays: Math.min(
      ...find('Lambda::Function').map(({ Environment }) =>
        Number(Environment?.Variables[toVariableName('clickDetailDays')] ?? configDefaults.clickDetailDays),
      ),
    ),
    firewall: find('WAFv2::WebACL').length > 0,
    clickExport: find('Glue::Table').length > 0,
    routineMetrics: new Set(routine.map(({ MetricName }) => MetricName)).size,
  };
}
