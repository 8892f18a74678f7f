import { Duration, Stack } from 'aws-cdk-lib';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { Construct } from 'constructs';
import { getEdgeCacheTtl } from '../../../lambdas/contract/lifetimes.js';
import { FIRST_REGION_HEADER } from '../../../lambdas/contract/regions.js';
import { listForwardedHeaders } from '../../../lambdas/contract/routes.js';
import { addDistribution, type EdgeProps } from './distribution.js';

/** CloudFront's own headers, spelt as its documentation spells them. */
const capitaliseHeader = (header: string): string =>
  header.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()).replace('Cloudfront', 'CloudFront');

/** A distribution for each domain. So none forwards `Host`, each has its own certificate, and a new one changes no other. */
export class Edge extends Construct {
  /** The default domain's. */
  readonly distribution: cloudfront.Distribution;
  /** By domain. */
  readonly furtherDistributions = new Map<string, cloudfront.Distribution>();
  readonly url: string;
  /** Every host that reaches a distribution, but for the further domains' own names. */
  readonly hosts: readonly string[];

  constructor(scope: Construct, props: EdgeProps) {
    super(scope, 'Edge');
    const { settings, clickLog, edgeFunction, failover } = props;
    const { domainName, domains = [] } = settings;
    const functions = [
      failover?.association,
      edgeFunction && { function: edgeFunction, eventType: cloudfront.FunctionEventType.VIEWER_RESPONSE },
    ].filter((association) => association !== undefined);
    const redirects = {
      ...this.redirectPolicies(props),
      realtimeLogConfig: clickLog,
      functionAssociations: functions.length > 0 ? functions : undefined,
    };

    this.distribution = addDistribution(this, props, redirects);
    for (const domain of domains) {
      // Named for its domain and not its position, so that the list can be changed without replacing any.
      const domainScope = new Construct(this, `Domain-${domain.name}`);
      this.furtherDistributions.set(domain.name, addDistribution(domainScope, props, redirects, domain));
    }

    this.url = `https://${domainName ?? this.distribution.distributionDomainName}`;
    const ownNames = this.distributions.map(({ distributionDomainName }) => distributionDomainName);
    this.hosts = domainName ? [domainName, ...ownNames] : ownNames;
  }

  get distributions(): cloudfront.Distribution[] {
    return [this.distribution, ...this.furtherDistributions.values()];
  }

  /** The path alone is the cache key. Forwarding cookies would stop CloudFront from collapsing concurrent misses. */
  private redirectPolicies({ settings: { name, edgeCacheSeconds, clickDetailDays }, failover }: EdgeProps) {
    const headers = [...listForwardedHeaders(clickDetailDays), ...(failover ? [FIRST_REGION_HEADER] : [])];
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
        headerBehavior: cloudfront.OriginRequestHeaderBehavior.allowList(...headers.map(capitaliseHeader)),
        queryStringBehavior: cloudfront.OriginRequestQueryStringBehavior.all(),
      }),
    };
  }
}
