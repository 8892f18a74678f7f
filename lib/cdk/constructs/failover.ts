import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Duration, Stack } from 'aws-cdk-lib';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, OriginGroup } from 'aws-cdk-lib/aws-cloudfront-origins';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { Construct } from 'constructs';
import { FAILOVER_STATUSES } from '../../../lambdas/contract/regions.js';
import { ORIGIN_SECRET_HEADER, REPLICA_CHECK_PATH, UNAVAILABLE_PATH } from '../../../lambdas/contract/routes.js';
import { originsFunctionFile } from '../../artifacts.js';
import { planOriginGroups } from '../settings/regions.js';
import type { Alarms } from './alarms.js';

/** How a distribution in the home region reaches a replica. */
export interface ReplicaOrigin {
  readonly region: string;
  readonly host: string;
  readonly secret: string;
}

/** By default CloudFront tries a dead origin for 30 s. The redirect function gives up on its table after 1.8 s. */
const TIMEOUTS = { connectionAttempts: 1, connectionTimeout: Duration.seconds(1), readTimeout: Duration.seconds(2) };

/** What CloudFront or API Gateway answer by themselves when the last region that was tried is down. */
const GATEWAY_ERRORS = [500, 502, 504];

/**
 * What the distributions need in order to use several regions. A function makes each request's origin group, because a
 * behaviour has only one of its own, and may then not allow POST.
 */
export class Failover extends Construct {
  readonly association: cloudfront.FunctionAssociation;
  /** For a behaviour that fails over. CloudFront's guide says that it does so only if OPTIONS is cached too. */
  readonly cachedMethods = cloudfront.CachedMethods.CACHE_GET_HEAD_OPTIONS;
  private readonly nearestToHome: string;

  constructor(
    scope: Construct,
    name: string,
    private readonly replicas: readonly ReplicaOrigin[],
  ) {
    super(scope, 'Failover');
    const { region: home } = Stack.of(this);
    const regions = replicas.map(({ region }) => region);
    const groups = planOriginGroups(home, regions);
    this.nearestToHome = groups.otherwise[1];

    // Other regions make another function, which arrives in the same update as their origins. A function that was
    // changed in place would name an origin that the distribution does not have yet.
    const table = JSON.stringify(groups);
    const version = hash('sha256', table).slice(0, 8);
    const chooser = new cloudfront.Function(this, version, {
      functionName: `${name}-${home}-origins-${version}`,
      comment: 'Shortlink: chooses the regions that answer a visitor',
      code: cloudfront.FunctionCode.fromInline(
        `${readFileSync(originsFunctionFile, 'utf8')}var ORIGIN_GROUPS = ${table};\n`,
      ),
      runtime: cloudfront.FunctionRuntime.JS_2_0,
    });
    this.association = { function: chooser, eventType: cloudfront.FunctionEventType.VIEWER_REQUEST };
  }

  /** For the origin that answers redirects at home. */
  get homeOriginOptions() {
    return { ...TIMEOUTS, originId: Stack.of(this).region };
  }

  /** A check for each replica, and an error page that needs no single region. */
  createBehaviours(
    home: cloudfront.IOrigin,
    headers: Record<string, string>,
    originRequestPolicy: cloudfront.AddBehaviorOptions['originRequestPolicy'],
  ): Record<string, cloudfront.BehaviorOptions> {
    const options = {
      viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
      cachePolicy: cloudfront.CachePolicy.CACHING_DISABLED,
      originRequestPolicy,
    };
    const behaviours: Record<string, cloudfront.BehaviorOptions> = {};
    for (const { region, host, secret } of this.replicas) {
      const customHeaders = { ...headers, [ORIGIN_SECRET_HEADER]: secret };
      const createOrigin = (originId?: string) => new HttpOrigin(host, { ...TIMEOUTS, originId, customHeaders });
      behaviours[REPLICA_CHECK_PATH + region] = { ...options, origin: createOrigin(region) };
      if (region !== this.nearestToHome) continue;
      // The CDK adds a group's first origin to the distribution once more, so that one needs another id.
      const group = { primaryOrigin: createOrigin(), fallbackOrigin: home, fallbackStatusCodes: FAILOVER_STATUSES };
      behaviours[UNAVAILABLE_PATH] = {
        ...options,
        allowedMethods: cloudfront.AllowedMethods.ALLOW_GET_HEAD_OPTIONS,
        cachedMethods: this.cachedMethods,
        origin: new OriginGroup(group),
      };
    }
    return behaviours;
  }

  /** An outage is a 503, whichever part of the last region failed. */
  getErrorPage(status: number): Partial<cloudfront.ErrorResponse> {
    return GATEWAY_ERRORS.includes(status) ? { responseHttpStatus: 503, responsePagePath: UNAVAILABLE_PATH } : {};
  }

  /** DynamoDB measures replication in the region that it starts from. */
  watch(alarms: Alarms, linksTable: string): void {
    for (const { region } of this.replicas) {
      alarms.add('ReplicationLag', {
        of: region,
        meaning: `Changes to links have taken over a minute to reach ${region}, and takedowns wait that much longer.`,
        metric: new Metric({
          namespace: 'AWS/DynamoDB',
          metricName: 'ReplicationLatency',
          dimensionsMap: { TableName: linksTable, ReceivingRegion: region },
          statistic: 'Average',
        }),
        atLeast: Duration.minutes(1).toMilliseconds(),
      });
    }
  }
}
