import assert from 'node:assert/strict';
import { REGION } from './deployment.js';

/** The ids of CloudFront's managed policies, from its developer guide. */
const CACHING_DISABLED = '4135ea2d-6df8-44a3-9df3-4b5a84be39ad';
const CACHING_OPTIMIZED = '658327ea-f89d-4fab-a63d-7e88639e58f6';
const ALL_VIEWER_EXCEPT_HOST = 'b689b0a8-53d0-40ab-baf2-68738e2966ac';

function readTtl(deployment, policyId) {
  if (policyId === CACHING_DISABLED) return undefined;
  if (policyId === CACHING_OPTIMIZED) return { min: 1, default: 86_400, max: 31_536_000 };
  const policy = deployment.find(policyId).properties.CachePolicyConfig;
  const key = JSON.stringify(policy.ParametersInCacheKeyAndForwardedToOrigin);
  assert.doesNotMatch(key, /Behavior":"(?!none)|true/, 'The stand-in keys its cache by path alone.');
  return { min: policy.MinTTL, default: policy.DefaultTTL, max: policy.MaxTTL };
}

export function readForwarding(deployment, policyId) {
  if (policyId === ALL_VIEWER_EXCEPT_HOST) return { forwardedHeaders: 'all', forwardsQuery: true };
  const policy = deployment.find(policyId)?.properties.OriginRequestPolicyConfig;
  return {
    forwardedHeaders: (policy?.HeadersConfig.Headers ?? []).map((name) => name.toLowerCase()),
    forwardsQuery: policy?.QueryStringsConfig.QueryStringBehavior === 'all',
  };
}

function readLog(deployment, configArn) {
  const config = deployment.find(configArn)?.properties;
  if (!config) return undefined;
  assert.equal(config.SamplingRate, 100, 'The stand-in logs every request.');
  return { stream: deployment.find(config.EndPoints[0].KinesisStreamConfig.StreamArn).name, fields: config.Fields };
}

/** The text of a behaviour's function for an event. */
export function readFunction(deployment, { FunctionAssociations = [] }, eventType) {
  const association = FunctionAssociations.find(({ EventType }) => EventType === eventType);
  if (!association) return undefined;
  const { properties } = deployment
    .all('CloudFront::Function')
    .find((one) => one.FunctionARN === association.FunctionARN);
  assert.deepEqual([properties.FunctionConfig.Runtime, properties.AutoPublish], ['cloudfront-js-2.0', true]);
  return properties.FunctionCode;
}

/** The HTTP API that an origin names. */
export function findGateway(deployment, { DomainName, OriginPath = '' }) {
  const gateway = deployment
    .all('ApiGatewayV2::Api')
    .find(({ Ref, region }) => DomainName + OriginPath === `${Ref}.execute-api.${region}.amazonaws.com`);
  assert.ok(gateway, `${DomainName} is no HTTP API's host.`);
  return gateway;
}

export function toDistributionPlans(deployment) {
  const first = deployment.find(deployment.output('DistributionId'));
  const further = deployment.all('CloudFront::Distribution').filter((one) => one !== first);
  return {
    distribution: toDistributionPlan(deployment, first),
    furtherDistributions: Object.fromEntries(
      further.map((one) => [one.properties.DistributionConfig.Aliases[0], toDistributionPlan(deployment, one)]),
    ),
  };
}

function toDistributionPlan(deployment, { Ref: id, properties }) {
  const {
    Origins,
    CacheBehaviors = [],
    CacheTagConfig,
    DefaultCacheBehavior,
    CustomErrorResponses = [],
  } = properties.DistributionConfig;
  const [{ OriginCustomHeaders: headers = [] }] = Origins;
  // Origins in other regions are left to `RegionalOrigins`.
  for (const { OriginCustomHeaders = [] } of Origins.filter((one) => findGateway(deployment, one).region === REGION)) {
    assert.deepEqual(OriginCustomHeaders, headers, 'The stand-in sends the same headers to every origin.');
  }
  return {
    id,
    originHeaders: Object.fromEntries(headers.map(({ HeaderName, HeaderValue }) => [HeaderName, HeaderValue])),
    cacheTagHeader: CacheTagConfig?.HeaderName,
    errorTtl: Object.fromEntries(
      CustomErrorResponses.map((error) => [error.ErrorCode, error.ErrorCachingMinTTL ?? 300]),
    ),
    behaviours: [...CacheBehaviors, DefaultCacheBehavior].map((behaviour) => ({
      pathPattern: behaviour.PathPattern ?? '*',
      methods: behaviour.AllowedMethods ?? ['GET', 'HEAD'],
      ttl: readTtl(deployment, behaviour.CachePolicyId),
      // It takes both the setting and a cache policy that enables an encoding.
      compresses: behaviour.Compress && behaviour.CachePolicyId === CACHING_OPTIMIZED,
      ...readForwarding(deployment, behaviour.OriginRequestPolicyId),
      viewerResponseFunction: readFunction(deployment, behaviour, 'viewer-response'),
      log: readLog(deployment, behaviour.RealtimeLogConfigArn),
    })),
  };
}
