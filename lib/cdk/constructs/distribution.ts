import { Duration } from 'aws-cdk-lib';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, type HttpOriginProps } from 'aws-cdk-lib/aws-cloudfront-origins';
import { CfnRecordSet } from 'aws-cdk-lib/aws-route53';
import { CloudFrontTarget } from 'aws-cdk-lib/aws-route53-targets';
import type { Construct } from 'constructs';
import { edgeErrorTtl } from '../../../lambdas/contract/lifetimes.js';
import { API_PATH_PATTERN, CACHE_TAG_HEADER, CONSOLE_PATH_PATTERN } from '../../../lambdas/contract/routes.js';
import { acknowledge } from './acknowledge.js';
import type { Failover } from './failover.js';

export interface DistributionProps {
  readonly comment: string;
  readonly domainName?: string;
  readonly certificateArn?: string;
  readonly hostedZoneId?: string;
  readonly originHost: string;
  readonly originHeaders: Record<string, string>;
  readonly originShieldRegion?: string;
  /** What all domains' default behaviours share. */
  readonly redirects: cloudfront.AddBehaviorOptions;
  readonly webAclArn?: string;
  readonly failover?: Failover;
}

/** One domain's distribution and DNS records. They go straight into `scope`, on which their logical ids depend. */
export function addDistribution(scope: Construct, props: DistributionProps): cloudfront.Distribution {
  const { domainName, certificateArn, hostedZoneId, webAclArn, failover } = props;
  const behaviour = (options?: HttpOriginProps) => ({
    origin: new HttpOrigin(props.originHost, { customHeaders: props.originHeaders, ...options }),
    // Every method, so that the origin can answer 405.
    allowedMethods: cloudfront.AllowedMethods.ALLOW_ALL,
    // Compression would put Accept-Encoding in the redirects' cache key, and weaken the API's ETags.
    compress: false,
  });
  // No Origin Shield: it would bill for every API request, and can cache none.
  const unshielded = behaviour();
  const home = behaviour({ originShieldRegion: props.originShieldRegion, ...failover?.homeOriginOptions });

  const distribution = new cloudfront.Distribution(scope, 'Distribution', {
    comment: props.comment,
    httpVersion: cloudfront.HttpVersion.HTTP2_AND_3,
    webAclId: webAclArn,
    domainNames: domainName ? [domainName] : undefined,
    certificate: certificateArn ? Certificate.fromCertificateArn(scope, 'Certificate', certificateArn) : undefined,
    minimumProtocolVersion: certificateArn ? cloudfront.SecurityPolicyProtocol.TLS_V1_2_2021 : undefined,
    defaultBehavior: {
      ...home,
      ...props.redirects,
      cachedMethods: failover?.cachedMethods,
      viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
    },
    additionalBehaviors: {
      [API_PATH_PATTERN]: {
        ...unshielded,
        // Redirecting to HTTPS would hide from a client that it had sent its key unencrypted.
        viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
        cachePolicy: cloudfront.CachePolicy.CACHING_DISABLED,
        originRequestPolicy: cloudfront.OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
      },
      // Before the console's pattern, which covers their paths.
      ...failover?.createBehaviours(home.origin, props.originHeaders, props.redirects.originRequestPolicy),
      [CONSOLE_PATH_PATTERN]: {
        ...unshielded,
        viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
        compress: true,
        // Keyed by path and encoding. It is managed, so it does not count against an account's 20 cache policies.
        cachePolicy: cloudfront.CachePolicy.CACHING_OPTIMIZED,
        originRequestPolicy: props.redirects.originRequestPolicy,
      },
    },
    errorResponses: Object.entries(edgeErrorTtl).map(([status, seconds]) => ({
      httpStatus: Number(status),
      ttl: Duration.seconds(seconds),
      ...failover?.getErrorPage(Number(status)),
    })),
  });
  // The L2 construct has no property for cache tags.
  const resource = distribution.node.defaultChild as cloudfront.CfnDistribution;
  resource.addPropertyOverride('DistributionConfig.CacheTagConfig.HeaderName', CACHE_TAG_HEADER);

  if (domainName && hostedZoneId) {
    const aliasTarget = {
      dnsName: distribution.distributionDomainName,
      hostedZoneId: CloudFrontTarget.getHostedZoneId(scope),
    };
    for (const type of ['A', 'AAAA'])
      new CfnRecordSet(scope, type, { hostedZoneId, name: domainName, type, aliasTarget });
  }

  const exceptions = {
    CFR1: 'A short link must work from every country.',
    CFR3: 'The real-time log records every visit. A standard log would keep addresses for longer.',
    ...(!webAclArn && { CFR2: 'The firewall costs money, so it is a setting. The functions have their own limits.' }),
    ...(!certificateArn && { CFR4: 'The minimum TLS version can be chosen only with a custom domain.' }),
  };
  for (const [rule, reason] of Object.entries(exceptions)) {
    acknowledge(distribution, rule, reason);
  }
  return distribution;
}
