import { expect, test } from '@jest/globals';
import { synthesise } from './app.js';
import { ringing } from './metric-math.js';
import { only, resources } from './templates.js';

const stacks = synthesise();
const ORIGIN_ALARMS = /^(Gateway|Origin)/;

const period = ({ requests, clientErrors, serverErrors, redirects, apiCalls, rejected }) => ({
  'Count of OriginHttpApi': requests,
  '4xx of OriginHttpApi': clientErrors,
  '5xx of OriginHttpApi': serverErrors,
  'Invocations of Redirect': redirects,
  'Invocations of Api': apiCalls,
  'OriginSecretRejected of Shortlink': rejected,
});
const twice = (sums) => [sums, sums];
const healthy = { requests: 1000, clientErrors: 300, redirects: 900, apiCalls: 100 };

test.each([
  ['an idle service', twice({}), []],
  ["the functions' own 404s and 429s", twice(healthy), []],
  ['an invocation by a schedule', twice({ redirects: 1 }), []],
  ["Lambda's latest counts arriving late", [healthy, { ...healthy, redirects: 700 }], []],
  ['a few malformed requests on a quiet day', twice({ requests: 6, clientErrors: 4, redirects: 2 }), []],
  ['a few malformed requests among many', twice({ requests: 10_000, clientErrors: 99, redirects: 9901 }), []],
  ['1% throttled', twice({ requests: 10_000, clientErrors: 100, redirects: 9900 }), ['GatewayThrottling']],
  ['the API alone in use', twice({ requests: 100, clientErrors: 10, apiCalls: 90 }), ['GatewayThrottling']],
  ['everything throttled', twice({ requests: 5, clientErrors: 5 }), ['GatewayThrottling']],
  ['a stray 5xx', twice({ ...healthy, serverErrors: 4 }), []],
  ['functions that cannot be invoked', twice({ requests: 50, serverErrors: 50 }), ['GatewayErrors']],
  ['the first minutes of that', [healthy, { requests: 5, serverErrors: 5 }], ['GatewayErrors']],
  ['a wrong secret', [{ requests: 3, clientErrors: 3, redirects: 3, rejected: 3 }], ['OriginSecretRejected']],
  ['a stray request with a wrong secret', twice({ ...healthy, rejected: 1 }), []],
])('the alarms for %s', (_, periods, expected) => {
  const names = ringing(resources(stacks.Service, 'CloudWatch::Alarm'), periods.map(period));
  expect(names.filter((name) => ORIGIN_ALARMS.test(name))).toEqual(expected);
});

test("the gateway's metrics are named as an HTTP API publishes them", () => {
  const watched = resources(stacks.Service, 'CloudWatch::Alarm')
    .flatMap(({ Properties }) => Properties.Metrics?.flatMap((one) => one.MetricStat?.Metric ?? []) ?? [Properties])
    .filter(({ Namespace }) => Namespace === 'AWS/ApiGateway');
  const byApi = [{ Name: 'ApiId', Value: { Ref: only(stacks.Service, 'ApiGatewayV2::Api').id } }];
  expect(watched.map(({ MetricName }) => MetricName).sort()).toEqual(['4xx', '5xx', 'Count']);
  expect(watched.map(({ Dimensions }) => Dimensions)).toEqual([byApi, byApi, byApi]);
});
