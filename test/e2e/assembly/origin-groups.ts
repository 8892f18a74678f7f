// CloudFront between its cache and several regions, as its developer guide describes it.
import assert from 'node:assert/strict';
import { compileFunction } from 'node:vm';
import { pathMatcher } from '../../../lib/local/edge/path-pattern.js';
import { gatewayResponse } from '../../../lib/local/gateway/exchange.js';
import { findGateway, readForwarding, readFunction } from './distribution.js';

const FAILOVER_STATUSES = [400, 403, 404, 416, 429, 500, 502, 503, 504];
const FAILOVER_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/** The group that a viewer-request function makes at an edge, and the headers that it sets. */
function runFunction(text, edgeRegion) {
  assert.ok(Buffer.byteLength(text) <= 10_240, 'A CloudFront Function may have 10 KB of code.');
  let group;
  const cf = {
    edgeLocation: { region: edgeRegion },
    createRequestOriginGroup({ originIds, failoverCriteria }) {
      group = { ids: originIds.map(({ originId }) => originId), statuses: failoverCriteria.statusCodes };
    },
  };
  const handler = compileFunction(`${text.replace(/^import cf .*/m, '')}\nreturn handler;`, ['cf'])(cf);
  return { headers: handler({ request: { headers: {} } }).headers, group };
}

function findStaticGroup({ OriginGroups }, behaviour) {
  const group = OriginGroups?.Items.find(({ Id }) => Id === behaviour.TargetOriginId);
  if (!group) return { ids: [behaviour.TargetOriginId], statuses: [] };
  assert.ok((behaviour.AllowedMethods ?? []).every((method) => FAILOVER_METHODS.includes(method)));
  return {
    ids: group.Members.Items.map(({ OriginId }) => OriginId),
    statuses: group.FailoverCriteria.StatusCodes.Items,
  };
}

/**
 * The origin of the distribution `id`. `world` has `edgeRegion`, where the viewer is, and `send(region, request,
 * timeouts)`, which gives a region's answer, or `'unreachable'` or `'timeout'`.
 */
export function createRegionalOrigin(deployment, id, world) {
  const config = deployment.find(id).properties.DistributionConfig;
  const behaviours = [...config.CacheBehaviors, config.DefaultCacheBehavior];

  async function ask(originId, request) {
    const origin = config.Origins.find(({ Id }) => Id === originId);
    assert.ok(origin, `The distribution has no origin ${originId}.`);
    const { ConnectionAttempts = 3, ConnectionTimeout = 10, CustomOriginConfig, OriginCustomHeaders } = origin;
    const custom = OriginCustomHeaders.map(({ HeaderName, HeaderValue }) => [HeaderName.toLowerCase(), HeaderValue]);
    const answer = await world.send(
      findGateway(deployment, origin).region,
      { ...request, headers: { ...request.headers, ...Object.fromEntries(custom) } },
      {
        connect: ConnectionAttempts * ConnectionTimeout,
        read: ConnectionAttempts * (CustomOriginConfig.OriginReadTimeout ?? 30),
      },
    );
    // For failover, a failed connection counts as 503. A viewer is given 504 for it.
    if (answer === 'unreachable') return { ...gatewayResponse(504, 'Gateway Timeout'), countsAs: 503 };
    return answer === 'timeout' ? gatewayResponse(504, 'Gateway Timeout') : answer;
  }

  async function route(request) {
    const behaviour = behaviours.find(({ PathPattern = '*' }) => pathMatcher(PathPattern)(request.path));
    const text = readFunction(deployment, behaviour, 'viewer-request');
    const { group = findStaticGroup(config, behaviour), headers = {} } = text
      ? runFunction(text, world.edgeRegion)
      : {};
    assert.ok(group.statuses.every((status) => FAILOVER_STATUSES.includes(status)));
    // CloudFront's guide says that it fails over only if OPTIONS is among the behaviour's cached methods.
    const mayFailOver = FAILOVER_METHODS.includes(request.method) && behaviour.CachedMethods?.includes('OPTIONS');
    const { forwardedHeaders } = readForwarding(deployment, behaviour.OriginRequestPolicyId);
    const added = Object.entries(headers).filter(([name]) => forwardedHeaders.includes(name));
    const sent = {
      ...request,
      headers: { ...request.headers, ...Object.fromEntries(added.map(([name, { value }]) => [name, value])) },
    };
    const first = await ask(group.ids[0], sent);
    const failsOver = mayFailOver && group.statuses.includes(first.countsAs ?? first.status);
    return failsOver ? ask(group.ids[1], sent) : first;
  }

  return async (request) => {
    const answer = await route(request);
    const custom = config.CustomErrorResponses.find(({ ErrorCode }) => ErrorCode === answer.status);
    if (!custom?.ResponsePagePath) return answer;
    const page = await route({ method: 'GET', path: custom.ResponsePagePath, query: '', headers: request.headers });
    return page.status === 200 ? { ...page, status: custom.ResponseCode } : page;
  };
}
