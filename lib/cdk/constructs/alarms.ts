import { Alarm, MathExpression, Metric, TreatMissingData, type IMetric } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { METRIC_DIMENSION, METRIC_NAMESPACE, type MetricName } from '../../../lambdas/contract/metrics.js';

interface AlarmCondition {
  /** One sentence for the person who receives the alarm. */
  readonly meaning: string;
  /** Tells alarms of one name apart. @default - there is one */
  readonly of?: string;
  /** In periods of five minutes. */
  readonly metric: IMetric;
  /** @default 1 */
  readonly atLeast?: number;
  /** How many periods in a row. @default 1 */
  readonly periods?: number;
}

/** A stack's alarms. Each has a heading of its name in the runbook. */
export class Alarms extends Construct {
  constructor(
    scope: Construct,
    private readonly deployment: string,
    private readonly topic: ITopic,
  ) {
    super(scope, 'Alarm');
  }

  add(name: string, { meaning, of = '', metric, atLeast = 1, periods = 1 }: AlarmCondition): Alarm {
    const alarm = new Alarm(this, name + of, {
      alarmDescription: `${meaning} See docs/runbook.md#${name.toLowerCase()}`,
      metric,
      threshold: atLeast,
      evaluationPeriods: periods,
      // The functions write a count only when it is above zero, and an idle service writes nothing.
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    return alarm;
  }

  /** One of the counts that the functions write. */
  count(metricName: MetricName): Metric {
    const dimensionsMap = { [METRIC_DIMENSION]: this.deployment };
    return new Metric({ namespace: METRIC_NAMESPACE, metricName, dimensionsMap, statistic: 'Sum' });
  }
}

export function sum(...metrics: IMetric[]): MathExpression {
  const usingMetrics = Object.fromEntries(metrics.map((metric, index) => [`m${index}`, metric]));
  const terms = Object.keys(usingMetrics).map((id) => `FILL(${id}, 0)`);
  return new MathExpression({ expression: terms.join(' + '), usingMetrics });
}

/** Zero while `whole` is under `floor`, because among a few requests a single one is a large percentage. */
export const percentage = (part: IMetric, whole: IMetric, floor: number): MathExpression =>
  new MathExpression({
    expression: `IF(whole >= ${floor}, 100 * FILL(part, 0) / whole, 0)`,
    usingMetrics: { part, whole },
  });
