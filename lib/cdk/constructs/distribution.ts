import { Duration } from 'aws-cdk-lib';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, type HttpOriginProps } from 'aws-cdk-lib/aws-cloudfront-origins';
import { CfnRecordSet } from 'aws-cdk-lib/aws-route53';
import { CloudFrontTarget } from 'aws-cdk-lib/aws-route53-targets';
import type { Construct } from 'constructs';
import { edgeErrorTtl } from '../../../lambdas/contract/lifetimes.js';
import { API_PATH_PATTERN, CACHE_TAG_HEADER, CONSOLE_PATH_PATTERN } from '../../../lambdas/contract/routes.js';
import { createOriginHeaders } from '../settings/origin-headers.js';
import type { DomainProps, Settings } from '../settings/props.js';
import { acknowledge } from './acknowledge.js';
import type { Failover } from './failover.js';
import type { Origin } from './origin.js';

/** What all domains' distributions share. */
export interface EdgeProps {
  readonly settings: Settings;
  readonly origin: Origin;
  readonly clickLog: cloudfront.RealtimeLogConfig;
  /** @default - the origin chooses each destination */
  readonly edgeFunction?: cloudfront.Function;
  /** @default - no firewall */
  readonly webAclArn?: string;
  /** @default - one region */
  readonly failover?: Failover;
}

/**
 * The distribution and DNS records of a `further` domain, or else of the default one. They go straight into `scope`,
 * on which their logical ids depend.
 */
export function addDistribution(
  scope: Construct,
  props: EdgeProps,
  redirects: cloudfront.AddBehaviorOptions,
  further?: DomainProps,
): cloudfront.Distribution {
  const { settings, origin, webAclArn, failover } = props;
  const { name: domainName, certificateArn, hostedZoneId } = further ?? { ...settings, name: settings.domainName };
  const customHeaders = createOriginHeaders(origin.secret, settings.edgeFunction, further?.name);
  const behaviour = (options?: HttpOriginProps) => ({
    origin: new HttpOrigin(origin.host, { customHeaders, ...options }),
    // Every method, so that the origin can answer 405.
    allowedMethods: cloudfront.AllowedMethods.ALLOW_ALL,
    // Compression would put Accept-Encoding in the redirects' cache key, and weaken the API's ETags.
    compress: false,
  });
  // No Origin Shield: it would bill for every API request, and can cache none.
  const unshielded = behaviour();
  const home = behaviour({ originShieldRegion: settings.originShieldRegion, ...failover?.homeOriginOptions });

  const distribution = new cloudfront.Distribution(scope, 'Distribution', {
    comment: further ? `${settings.name}: ${further.name}` : settings.name,
    httpVersion: cloudfront.HttpVersion.HTTP2_AND_3,
    webAclId: webAclArn,
    domainNames: domainName ? [domainName] : undefined,
    certificate: certificateArn ? Certificate.fromCertificateArn(scope, 'Certificate', certificateArn) : undefined,
    minimumProtocolVersion: certificateArn ? cloudfront.SecurityPolicyProtocol.TLS_V1_2_2021 : undefined,
    defaultBehavior: {
      ...home,
      ...redirects,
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
      ...failover?.createBehaviours(home.origin, customHeaders, redirects.originRequestPolicy),
      [CONSOLE_PATH_PATTERN]: {
        ...unshielded,
        viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
        compress: true,
        // Keyed by path and encoding. It is managed, so it does not count against an account's 20 cache policies.
        cachePolicy: cloudfront.CachePolicy.CACHING_OPTIMIZED,
        originRequestPolicy: redirects.originRequestPolicy,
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

  acknowledge(distribution, {
    CFR1: 'A short link must work from every country.',
    CFR3: 'The real-time log records every visit. A standard log would keep addresses for longer.',
    ...(!webAclArn && { CFR2: 'The firewall costs money, so it is a setting. The functions have their own limits.' }),
    ...(!certificateArn && { CFR4: 'The minimum TLS version can be chosen only with a custom domain.' }),
  });
  return distribution;
}
