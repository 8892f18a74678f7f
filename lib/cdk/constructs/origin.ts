import { Stack } from 'aws-cdk-lib';
import { HttpApi, HttpMethod, HttpRoute, HttpRouteKey } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { MathExpression, type Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { SecretProps } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { httpRoutes } from '../../../lambdas/contract/routes.js';
import { acknowledge } from './acknowledge.js';
import { sum, type Alarms } from './alarms.js';
import { RandomSecret } from './random-secret.js';
import type { Deployment, ShortlinkFunction } from './shortlink-function.js';

function routeKey(route: string): HttpRouteKey {
  const [method, path] = route.split(' ');
  return path ? HttpRouteKey.with(path, HttpMethod[method as keyof typeof HttpMethod]) : HttpRouteKey.DEFAULT;
}

/** The HTTP API. It cannot be restricted to CloudFront, so its functions require a secret header. */
export class Origin extends Construct {
  readonly host: string;
  /** The value that CloudFront must send. */
  readonly secret: string;
  private readonly accepted: readonly string[];
  private readonly httpApi: HttpApi;
  private readonly functions: readonly ShortlinkFunction[];

  /** `describeSecret` is for a replica's secrets, which CloudFront must read in the home region. */
  constructor(
    scope: Construct,
    { settings, encryption }: Deployment,
    functions: { readonly redirect: ShortlinkFunction; readonly api?: ShortlinkFunction },
    describeSecret?: (label: string) => Pick<SecretProps, 'secretName' | 'replicaRegions'>,
  ) {
    super(scope, 'Origin');
    const { stackName, region, urlSuffix } = Stack.of(this);
    const httpApi = new HttpApi(this, 'HttpApi', { apiName: stackName });
    this.httpApi = httpApi;
    this.functions = Object.values(functions);
    this.host = `${httpApi.apiId}.execute-api.${region}.${urlSuffix}`;

    // CloudFront and Lambda cannot change at the same moment, so a rotation has the functions accept two values.
    this.accepted = settings.originSecrets.map(
      (label) =>
        new RandomSecret(this, `Secret${label}`, {
          description: 'Shortlink: shows that a request came through CloudFront. Do not edit: see the runbook.',
          notRotatedBecause: 'CloudFront and the functions hold copies, so it is rotated by deployment.',
          encryptionKey: encryption.key,
          ...describeSecret?.(label),
        }).reference,
    );
    this.secret = this.accepted[0] ?? '';

    for (const [route, name] of Object.entries(httpRoutes)) {
      const target = functions[name];
      if (!target) continue;
      this.shareSecret(target);
      const integration = new HttpLambdaIntegration('Integration', target.lambda);
      new HttpRoute(this, `To-${name}`, { httpApi, routeKey: routeKey(route), integration });
    }

    acknowledge(this, {
      APIG1: 'CloudFront logs every visit, and the functions log their failures. This log would add only cost.',
      APIG4: 'Redirects are public. The functions check the origin secret, and the API function checks keys.',
    });
  }

  shareSecret(reader: ShortlinkFunction): void {
    reader.setEnv('originSecret', this.accepted.join(','));
  }

  /** The failures in front of the functions' own code, which their error counts do not see. */
  watch(alarms: Alarms): void {
    alarms.add('GatewayErrors', {
      meaning: 'API Gateway is answering with 5xx.',
      metric: this.metric('5xx'),
      atLeast: 5,
    });
    alarms.add('GatewayThrottling', {
      meaning: 'API Gateway has rejected 1% of requests before they reached a function, most likely with 429.',
      metric: new MathExpression({
        expression: 'IF(rejected >= 5, 100 * rejected / requests, 0)',
        usingMetrics: { rejected: this.metricRejected(), requests: this.metric('Count') },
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

  /** The errors include those that the functions answer with. */
  metric(name: 'Count' | '4xx' | '5xx'): Metric {
    return this.httpApi.metric(name, { statistic: 'Sum' });
  }

  /**
   * The gateway's own 4xx, since an HTTP API has no metric for 429: the requests that reached no function. A failed
   * invocation reaches none either but is a 5xx, so the number of 4xx is the upper bound.
   */
  metricRejected(): MathExpression {
    const invocations = sum(...this.functions.map(({ lambda }) => lambda.metricInvocations()));
    const unserved = new MathExpression({
      expression: 'requests - invocations',
      usingMetrics: { requests: this.metric('Count'), invocations },
    });
    return new MathExpression({
      label: 'Rejected by the gateway',
      expression: 'IF(unserved < FILL(clientErrors, 0), unserved, FILL(clientErrors, 0))',
      usingMetrics: { unserved, clientErrors: this.metric('4xx') },
    });
  }
}
