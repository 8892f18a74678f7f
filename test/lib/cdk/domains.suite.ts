// Further domains, and the edge function.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { edgeFunctionFile } from '../../../lib/artifacts.js';
import { synthesise } from './app.js';
import { DOMAIN, everyResource, only, resources } from './templates.js';

const certificateArn = DOMAIN.certificateArn.replace('1111-', '9999-');
const A = { name: 'a.example', certificateArn, hostedZoneId: 'Z0123456789ABC' };
const B = { name: 'b.example', certificateArn, wellKnown: { 'assetlinks.json': [] } };

const none = synthesise(DOMAIN);
const one = synthesise({ ...DOMAIN, domains: [A] });
const two = synthesise({ ...DOMAIN, domains: [B, A] });
const elsewhere = synthesise({ env: { region: 'eu-west-1' } });
const off = synthesise({ edgeFunction: false });

const configs = ({ Service }) =>
  resources(Service, 'CloudFront::Distribution').map((one) => one.Properties.DistributionConfig);
const originHeaders = ({ Origins }) => Origins[0].OriginCustomHeaders.map(({ HeaderName }) => HeaderName);
const findAlarm = (stacks, name) => everyResource(stacks, 'CloudWatch::Alarm').find(({ id }) => id.includes(name));

test.each([
  ['a first', none, one],
  ['one ahead of another', one, two],
])('adding %s domain replaces nothing, and leaves every distribution as it is', (_, before, after) => {
  const ids = everyResource(after).map(({ id }) => id);
  expect(everyResource(before).filter(({ id }) => !ids.includes(id))).toEqual([]);
  for (const { id, Properties } of everyResource(before).filter(({ Type }) => /CloudFront|Route53/.test(Type))) {
    expect(after.Service.template.Resources[id].Properties).toEqual(Properties);
  }
});

test('each domain has its own certificate and origin header, and shares the rest', () => {
  const [first, ...further] = configs(two);
  expect(further.map(({ Aliases }) => Aliases)).toEqual([['b.example'], ['a.example']]);
  expect(originHeaders(first)).not.toContain('x-link-domain');
  for (const config of further) {
    expect(config.ViewerCertificate.AcmCertificateArn).toBe(certificateArn);
    expect(config.Origins[0].OriginCustomHeaders).toContainEqual({
      HeaderName: 'x-link-domain',
      HeaderValue: config.Aliases[0],
    });
    expect(config.CacheTagConfig).toEqual(first.CacheTagConfig);
    expect({ ...config.DefaultCacheBehavior, TargetOriginId: '' }).toEqual({
      ...first.DefaultCacheBehavior,
      TargetOriginId: '',
    });
  }
  expect(resources(two.Service, 'Route53::RecordSet').map(({ Properties }) => Properties.Name)).toEqual([
    A.name,
    A.name,
  ]);
});

test('the aggregator is updated first, then the redirect function, the distributions and the API', () => {
  expect(two.Service.dependencies).toContain(two.Analytics.id);
  const redirect = only(two.Service, 'Lambda::Function', 'Redirect');
  const { DependsOn: beforeApi } = only(two.Service, 'Lambda::Function', 'Api');
  for (const name of ['WorkPurge', 'WorkRescan'])
    expect(beforeApi).toContain(only(two.Service, 'Lambda::Function', name).id);
  const api = JSON.stringify(only(two.Service, 'Lambda::Function', 'Api').Properties.Environment);
  for (const { id, DependsOn } of resources(two.Service, 'CloudFront::Distribution')) {
    expect(DependsOn).toContain(redirect.id);
    expect(api).toContain(id);
  }
});

test("the function's built text is deployed, under a name that no other region has", () => {
  expect(only(elsewhere.Service, 'CloudFront::Function').Properties).toMatchObject({
    Name: 'Shortlink-eu-west-1-destinations',
    FunctionCode: readFileSync(edgeFunctionFile, 'utf8'),
  });
});

test('with edgeFunction=false there is no function, and the origin is not told of one', () => {
  expect(originHeaders(configs(none)[0])).toContain('x-has-edge-function');
  expect(originHeaders(configs(off)[0])).not.toContain('x-has-edge-function');
  expect(JSON.stringify([off.Service.template, off.Analytics.template])).not.toMatch(
    /FunctionAssociations|AlarmEdgeFunction|CloudFront::Function/,
  );
});

test("the log's alarm is in every region, and CloudFront's own only where its metrics are", () => {
  expect(findAlarm(elsewhere, 'EdgeFunctionFailures').Properties.MetricName).toBe('EdgeFunctionFailed');
  expect(findAlarm(elsewhere, 'EdgeFunctionErrors')).toBeUndefined();
  const { Condition, Properties } = findAlarm(none, 'EdgeFunctionErrors');
  expect(none.Service.template.Conditions[Condition]).toEqual({ 'Fn::Equals': [{ Ref: 'AWS::Region' }, 'us-east-1'] });
  expect(Properties.Metrics.flatMap(({ MetricStat }) => MetricStat?.Metric.MetricName ?? [])).toEqual([
    'FunctionExecutionErrors',
    'FunctionValidationErrors',
    'FunctionThrottles',
  ]);
});
