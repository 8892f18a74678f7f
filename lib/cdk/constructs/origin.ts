import { Stack } from 'aws-cdk-lib';
import { HttpApi, HttpMethod, HttpRoute, HttpRouteKey } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { MathExpression, type Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { SecretProps } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { httpRoutes } from '../../../lambdas/contract/routes.js';
import { acknowledge } from './acknowledge.js';
import { sum } from './alarms.js';
import { RandomSecret } from './random-secret.js';
import type { ShortlinkFunction } from './shortlink-function.js';

interface OriginProps {
  readonly functions: { readonly redirect: ShortlinkFunction; readonly api?: ShortlinkFunction };
  /** Labels. The first is the one to send. */
  readonly secrets: readonly string[];
  /** For the secrets. @default - Secrets Manager's own key */
  readonly encryptionKey?: IKey;
  /** For a replica's secrets, which CloudFront must read in the home region. @default - none */
  readonly describeSecret?: (label: string) => Pick<SecretProps, 'secretName' | 'replicaRegions'>;
}

function routeKey(route: string): HttpRouteKey {
  const [method, path] = route.split(' ');
  return path ? HttpRouteKey.with(path, HttpMethod[method as keyof typeof HttpMethod]) : HttpRouteKey.DEFAULT;
}

/** The HTTP API. It cannot be restricted to CloudFront, so its functions require a secret header. */
export class Origin extends Construct {
  readonly host: string;
  /** The value that CloudFront must send. */
  readonly secret: string;
  private readonly httpApi: HttpApi;
  private readonly functions: readonly ShortlinkFunction[];

  constructor(scope: Construct, id: string, { functions, secrets, encryptionKey, describeSecret }: OriginProps) {
    super(scope, id);
    const { stackName, region, urlSuffix } = Stack.of(this);
    const httpApi = new HttpApi(this, 'HttpApi', { apiName: stackName });
    this.httpApi = httpApi;
    this.functions = Object.values(functions);
    this.host = `${httpApi.apiId}.execute-api.${region}.${urlSuffix}`;

    // CloudFront and Lambda cannot change at the same moment, so a rotation has the functions accept two values.
    const accepted = secrets.map(
      (label) =>
        new RandomSecret(this, `Secret${label}`, {
          description: 'Shortlink: shows that a request came through CloudFront. Do not edit: see the runbook.',
          notRotatedBecause: 'CloudFront and the functions hold copies, so it is rotated by deployment.',
          encryptionKey,
          ...describeSecret?.(label),
        }).reference,
    );
    this.secret = accepted[0] ?? '';

    for (const [route, name] of Object.entries(httpRoutes)) {
      const target = functions[name];
      if (!target) continue;
      target.setEnv('originSecret', accepted.join(','));
      const integration = new HttpLambdaIntegration('Integration', target.lambda);
      new HttpRoute(this, `To-${name}`, { httpApi, routeKey: routeKey(route), integration });
    }

    acknowledge(
      this,
      'APIG1',
      'CloudFront logs every visit, and the functions log their failures. This log would add only cost.',
    );
    acknowledge(
      this,
      'APIG4',
      'Redirects are public. The functions check the origin secret, and the API function checks keys.',
    );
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
