import { CfnCondition, Fn, Stack, Token } from 'aws-cdk-lib';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { Metric, type CfnAlarm } from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import { edgeFunctionFile } from '../../artifacts.js';
import { sum, type Alarms } from './alarms.js';

/** CloudFront's metrics exist in this region only, and an alarm cannot watch another region's. */
const METRICS_REGION = 'us-east-1';

/** The CloudFront Function that chooses each visitor's destination. */
export class EdgeFunction extends cloudfront.Function {
  constructor(scope: Construct, deployment: string) {
    super(scope, 'EdgeFunction', {
      // The name is shared by all regions.
      functionName: `${deployment}-${Stack.of(scope).region}-destinations`,
      comment: "Shortlink: chooses each visitor's destination",
      code: cloudfront.FunctionCode.fromFile({ filePath: edgeFunctionFile }),
      runtime: cloudfront.FunctionRuntime.JS_2_0,
    });
  }

  /** In every region, the aggregator's EdgeFunctionFailures finds the same faults in the log, a little later. */
  watch(alarms: Alarms): void {
    const { region } = Stack.of(this);
    if (region !== METRICS_REGION && !Token.isUnresolved(region)) return;
    const dimensionsMap = { FunctionName: this.functionName, Region: 'Global' };
    const metrics = ['FunctionExecutionErrors', 'FunctionValidationErrors', 'FunctionThrottles'].map(
      (metricName) => new Metric({ namespace: 'AWS/CloudFront', metricName, dimensionsMap, statistic: 'Sum' }),
    );
    const alarm = alarms.add('EdgeFunctionErrors', {
      meaning: 'CloudFront reports that the edge function failed or was throttled, so visitors get errors.',
      metric: sum(...metrics),
    });
    if (!Token.isUnresolved(region)) return;
    (alarm.node.defaultChild as CfnAlarm).cfnOptions.condition = new CfnCondition(this, 'HasMetrics', {
      expression: Fn.conditionEquals(region, METRICS_REGION),
    });
  }
}
