import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import { METRIC_NAMESPACE, type MetricName } from '../../contract/metrics.js';

/** Never log a key or a whole destination: queries carry tokens and personal data. */
export const logger = new Logger();

let metrics: Metrics | undefined;

/** Writes a count at once. Only unusual events are counted, so a plain redirect writes no log line. */
export function countMetric(name: MetricName, value = 1): void {
  if (value <= 0) return;
  metrics ??= new Metrics({ namespace: METRIC_NAMESPACE, singleMetric: true });
  metrics.addMetric(name, MetricUnit.Count, value);
}
