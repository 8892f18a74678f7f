import { expect, test } from '@jest/globals';
import { runCapacity } from '../../../../lib/tools/capacity/command.js';
import { priceStanding } from '../../../../lib/tools/capacity/standing.js';
import { createIo } from '../../../support/command.js';
import { EVERYTHING, REPLICAS } from '../../cdk/templates.js';
import { addUp, deploy, readPage, readSettingsBlock } from './fixture.js';

const priceOne = (Type, Properties) => addUp(priceStanding([{ Resources: { One: { Type, Properties } } }]));

test('with every option on, each resource has a price or is known to be free', () => {
  const { standing, ...deployment } = deploy(EVERYTHING);
  expect(deployment).toMatchObject({
    dax: true,
    shards: 6,
    streamRetentionHours: 168,
    firewall: true,
    clickExport: true,
    routineMetrics: 3,
  });
  expect(standing).toMatchObject({
    DAX: expect.closeTo(5 * 0.255 * 730),
    Kinesis: expect.closeTo(6 * (0.015 + 0.02) * 730),
    // Five queues, each with five polls of 20 s.
    'Polling of queues': expect.closeTo(5 * 5 * 3 * 60 * 730 * 0.4e-6),
    Dashboard: 3,
    WAF: 7,
  });
});

test('replicas are counted, and so is the function that chooses among them', () => {
  expect(deploy(REPLICAS)).toMatchObject({ replicas: 2, edgeFunctions: 2 });
});

test.each([
  ['AWS::EC2::NatGateway', {}, 'EC2::NatGateway has no price'],
  ['AWS::EC2::VPCEndpoint', { VpcEndpointType: 'Interface' }, 'EC2::VPCEndpoint has no price'],
  ['AWS::DAX::Cluster', { NodeType: 'dax.r9.large' }, 'no price for dax.r9.large'],
])('%s with %j is not taken to be free', (type, properties, message) => {
  expect(() => priceOne(type, properties)).toThrow(message);
});

test.each([
  ['AWS::SecretsManager::Secret', { ReplicaRegions: [{}, {}] }, 1.2],
  ['AWS::CloudWatch::Alarm', { MetricName: 'Errors' }, 0.1],
  [
    'AWS::CloudWatch::Alarm',
    { Metrics: [{ Expression: 'a + b' }, ...Array(2).fill({ MetricStat: { Metric: {} } })] },
    0.2,
  ],
  ['AWS::Kinesis::Stream', { ShardCount: 1, RetentionPeriodHours: 24 }, 10.95],
  ['AWS::Kinesis::Stream', { ShardCount: 1, RetentionPeriodHours: 25 }, 25.55],
])('%s with %j costs $%d a month', (type, properties, dollars) => {
  expect(priceOne(type, properties)).toBeCloseTo(dollars);
});

test("the README's settings idle under $20, and the docs give what they and the defaults cost", () => {
  const readme = readPage('README.md');
  const costs = [{}, readSettingsBlock(readme)].map((settings) => addUp(deploy(settings).standing));
  expect(costs[1]).toBeLessThan(20);
  const quoted = costs.map((dollars) => dollars.toFixed(2));
  expect(Array.from(readme.matchAll(/\*\*\$([\d.]+) a month\*\*/g), ([, dollars]) => dollars)).toEqual(quoted);
  expect(readPage('docs/deploy.md')).toMatch(new RegExp(`^\\| \\*\\*Total.*${quoted.join('.*')}`, 'm'));
});

async function runCommand(...args) {
  const { io, end } = createIo();
  return { code: runCapacity(args, io), ...(await end()) };
}

test('the command prices its flags and settings', async () => {
  const { out } = await runCommand('--no-dax', '--shards', '2', '-c', 'dashboard=false');
  expect(out).toMatch(/^Kinesis +21\.90$/m);
  expect(out).not.toMatch(/DAX|Dashboard/);
});

test('the command names a setting that is wrong', async () => {
  expect(await runCommand('-c', 'edgeCacheSeconds=1h')).toMatchObject({
    code: 1,
    err: expect.stringMatching(/^error: edgeCacheSeconds must be a whole number/),
  });
});
