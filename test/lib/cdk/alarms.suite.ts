import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { synthesise } from './app.js';
import { everyResource, EVERYTHING, only, REPLICAS } from './templates.js';

const stacks = synthesise(EVERYTHING);
const regional = synthesise(REPLICAS);
const alarms = (mix = stacks) => everyResource(mix, 'CloudWatch::Alarm').map(({ Properties }) => Properties);
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const captures = (text, pattern) => Array.from(text.matchAll(pattern), ([, captured]) => captured);

test('the runbook has a heading for each alarm, and for no other', () => {
  const [section] = captures(read('docs/runbook.md'), /^## Alarms$([^]*?)(?=^## |(?![^]))/gm);
  const headings = captures(section, /^### (.+)$/gm).map((heading) => heading.toLowerCase());
  const anchors = [...alarms(), ...alarms(regional)].map(({ AlarmDescription }) => AlarmDescription.split('.md#')[1]);
  expect([...new Set(anchors)].sort()).toEqual(headings.sort());
});

test('every alarm reaches the address, and is quiet while the service is idle', () => {
  const topic = only(stacks.Data, 'SNS::Topic');
  for (const alarm of alarms()) {
    expect(alarm.TreatMissingData).toBe('notBreaching');
    expect(alarm.AlarmActions).toEqual([{ 'Fn::ImportValue': expect.stringContaining(topic.id) }]);
  }
  expect(only(stacks.Data, 'SNS::Subscription').Properties).toMatchObject({ Endpoint: 'ops@example.com' });
  expect(topic.Properties?.KmsMasterKeyId).toBeUndefined();
  expect(only(stacks.Data, 'SNS::TopicPolicy').Properties.PolicyDocument.Statement).toContainEqual(
    expect.objectContaining({ Effect: 'Allow', Principal: { Service: 'cloudwatch.amazonaws.com' } }),
  );
});

test("alarms watch the functions' counts under the deployment's name, and at most CloudWatch's ten metrics", () => {
  const watched = alarms().map((alarm) => alarm.Metrics?.flatMap((one) => one.MetricStat?.Metric ?? []) ?? [alarm]);
  expect(Math.max(...watched.map((metrics) => metrics.length))).toBeLessThanOrEqual(10);
  const own = watched.flat().filter(({ Namespace }) => Namespace === 'Shortlink');
  expect(new Set(own.map(({ Dimensions }) => JSON.stringify(Dimensions)))).toEqual(
    new Set([JSON.stringify([{ Name: 'service', Value: EVERYTHING.name }])]),
  );
});

test('the dashboard shows every count that the functions write', () => {
  const names = captures(read('lambdas/contract/metrics.ts'), /\| '(\w+)'/g);
  const body = JSON.stringify([stacks, regional].map((mix) => only(mix.Service, 'CloudWatch::Dashboard')));
  expect(names.length).toBeGreaterThan(10);
  expect(names.filter((name) => !body.includes(`\\"${name}\\"`))).toEqual([]);
});

/** The dashboard's widgets, with a word in place of each reference. */
function widgets(mix = stacks) {
  const [, parts] = only(mix.Service, 'CloudWatch::Dashboard').Properties.DashboardBody['Fn::Join'];
  return JSON.parse(parts.map((part) => (typeof part === 'string' ? part : 'reference')).join('')).widgets;
}

test("the dashboard shows the gateway's requests and errors", () => {
  const shown = widgets().flatMap(({ properties }) => properties.metrics ?? []);
  const names = shown.filter(([namespace]) => namespace === 'AWS/ApiGateway').map(([, name]) => name);
  expect(new Set(names)).toEqual(new Set(['Count', '4xx', '5xx']));
});

test.each([
  ['one region', stacks],
  ['several', regional],
])("each of the dashboard's rows is full, with %s", (_, mix) => {
  const widths = new Map();
  for (const { y, width } of widgets(mix)) widths.set(y, (widths.get(y) ?? 0) + width);
  expect(new Set(widths.values())).toEqual(new Set([24]));
});
