import { Duration, Stack } from 'aws-cdk-lib';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { Construct } from 'constructs';
import { getEdgeCacheTtl } from '../../../lambdas/contract/lifetimes.js';
import { FIRST_REGION_HEADER } from '../../../lambdas/contract/regions.js';
import {
  DOMAIN_HEADER,
  EDGE_FUNCTION_HEADER,
  ORIGIN_SECRET_HEADER,
  REDIRECT_FORWARDED_HEADERS,
} from '../../../lambdas/contract/routes.js';
import type { Settings } from '../settings/props.js';
import type { ClickLog } from './click-log.js';
import { addDistribution } from './distribution.js';
import type { EdgeFunction } from './edge-function.js';
import type { Failover } from './failover.js';
import type { Origin } from './origin.js';

interface EdgeProps {
  readonly settings: Settings;
  readonly origin: Origin;
  readonly clickLog: ClickLog;
  /** @default - the origin chooses each destination */
  readonly edgeFunction?: EdgeFunction;
  /** @default - no firewall */
  readonly webAclArn?: string;
  /** @default - one region */
  readonly failover?: Failover;
}

/** CloudFront's own headers, spelt as its documentation spells them. */
const capitaliseHeader = (header: string): string =>
  header.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()).replace('Cloudfront', 'CloudFront');

/** A distribution for each domain. So none forwards `Host`, each has its own certificate, and a new one changes no other. */
export class Edge extends Construct {
  /** The default domain's. */
  readonly distribution: cloudfront.Distribution;
  /** By domain. */
  readonly furtherDistributions: ReadonlyMap<string, cloudfront.Distribution>;
  readonly url: string;
  /** Every host that reaches a distribution, but for the further domains' own names. */
  readonly hosts: readonly string[];

  constructor(scope: Construct, id: string, props: EdgeProps) {
    super(scope, id);
    const { settings, origin, clickLog, edgeFunction, webAclArn, failover } = props;
    const { domainName, certificateArn, hostedZoneId, originShieldRegion, domains = [] } = settings;
    const originHeaders = {
      [ORIGIN_SECRET_HEADER]: origin.secret,
      ...(edgeFunction && { [EDGE_FUNCTION_HEADER]: '1' }),
    };
    const functions = [
      failover?.association,
      edgeFunction && { function: edgeFunction, eventType: cloudfront.FunctionEventType.VIEWER_RESPONSE },
    ].filter((association) => association !== undefined);
    const redirects = {
      ...this.redirectPolicies(settings, failover ? [FIRST_REGION_HEADER] : []),
      realtimeLogConfig: clickLog.config,
      functionAssociations: functions.length > 0 ? functions : undefined,
    };
    const shared = { originHost: origin.host, originHeaders, originShieldRegion, redirects, webAclArn, failover };

    this.distribution = addDistribution(this, {
      ...shared,
      comment: settings.name,
      domainName,
      certificateArn,
      hostedZoneId,
    });
    this.furtherDistributions = new Map(
      domains.map(({ name, certificateArn, hostedZoneId }) => [
        name,
        // Named for its domain and not its position, so that the list can be changed without replacing any.
        addDistribution(new Construct(this, `Domain-${name}`), {
          ...shared,
          comment: `${settings.name}: ${name}`,
          domainName: name,
          certificateArn,
          hostedZoneId,
          originHeaders: { ...originHeaders, [DOMAIN_HEADER]: name },
        }),
      ]),
    );

    this.url = `https://${domainName ?? this.distribution.distributionDomainName}`;
    const ownNames = this.distributions.map(({ distributionDomainName }) => distributionDomainName);
    this.hosts = domainName ? [domainName, ...ownNames] : ownNames;
  }

  get distributions(): cloudfront.Distribution[] {
    return [this.distribution, ...this.furtherDistributions.values()];
  }

  /** The path alone is the cache key. Forwarding cookies would stop CloudFront from collapsing concurrent misses. */
  private redirectPolicies({ name, edgeCacheSeconds }: Settings, furtherHeaders: readonly string[]) {
    const edgeCacheTtl = getEdgeCacheTtl(edgeCacheSeconds);
    // Policy names are shared by all regions.
    const policyName = `${name}-${Stack.of(this).region}-redirects`;
    return {
      cachePolicy: new cloudfront.CachePolicy(this, 'CachePolicy', {
        cachePolicyName: policyName,
        minTtl: Duration.seconds(edgeCacheTtl.min),
        defaultTtl: Duration.seconds(edgeCacheTtl.default),
        maxTtl: Duration.seconds(edgeCacheTtl.max),
      }),
      originRequestPolicy: new cloudfront.OriginRequestPolicy(this, 'RequestPolicy', {
        originRequestPolicyName: policyName,
        headerBehavior: cloudfront.OriginRequestHeaderBehavior.allowList(
          ...[...REDIRECT_FORWARDED_HEADERS, ...furtherHeaders].map(capitaliseHeader),
        ),
        queryStringBehavior: cloudfront.OriginRequestQueryStringBehavior.all(),
      }),
    };
  }
}
