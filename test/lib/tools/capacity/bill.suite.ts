import { expect, test } from '@jest/globals';
import { measured } from '../../../../lib/tools/capacity/footprint.js';
import { estimateLoad } from '../../../../lib/tools/capacity/load.js';
import { compareWithQuotas } from '../../../../lib/tools/capacity/quotas.js';
import { addUp, deploy, getBill, readPage, readSettingsBlock, TRAFFIC } from './fixture.js';

const page = readPage('docs/capacity.md');
const LARGE = { linksPerDay: 3_333_333, clicksPerLink: 100 };
const MILLIONS_OF_CLICKS = (3_333_333 * 100 * 730) / 24 / 1e6;

const defaults = { ...TRAFFIC, ...LARGE, ...deploy({}) };
const recommended = { ...TRAFFIC, ...LARGE, ...deploy(readSettingsBlock(page, '## At 100 million links a month')) };

const perMillion = (scenario) => addUp(getBill(scenario)) / MILLIONS_OF_CLICKS;

/** The last cell of the row that starts with `label`. */
const readFigure = (label) =>
  /([\d.]+)\**\s*\|$/.exec(page.split('\n').find((line) => line.startsWith(`| ${label}`)))[1];

test('the recommended settings cost what the docs say, and $4.00 or less without single clicks', () => {
  expect(readFigure('**Total')).toBe(perMillion(recommended).toFixed(2));
  expect(perMillion({ ...recommended, clickDetailDays: 0 })).toBeLessThanOrEqual(4);
  expect(compareWithQuotas(estimateLoad(recommended, 2)).filter(({ used, limit }) => used > limit)).toEqual([]);
});

test.each([
  ['`clickDetailDays=400`', { clickDetailDays: 400 }],
  ['`clickDetailDays=0`', { clickDetailDays: 0 }],
  ['`retentionDays=180`', { retentionDays: 180 }],
  ['`edgeCacheSeconds=86400`', { edgeCacheSeconds: 86_400 }],
  ['`edgeCacheSeconds=60`', { edgeCacheSeconds: 60 }],
  ['`clickExport=true`', { clickExport: true }],
  ['A webhook', { webhooks: 1 }],
  ['`firewall=true`', { firewall: true }],
  ['One region', { replicas: 1, edgeFunctions: 2 }],
  ['Two regions', { replicas: 2, edgeFunctions: 2 }],
])('the docs give the cost with %s', (label, change) => {
  expect(readFigure(label)).toBe(perMillion({ ...recommended, ...change }).toFixed(2));
});

test("a replica pays for the links' writes and storage again", () => {
  const bill = getBill({ ...defaults, replicas: 2 });
  const writes = ((2 * LARGE.linksPerDay * 730) / 24) * 0.625e-6;
  const storage = ((365 * 2 * LARGE.linksPerDay * (measured.linkBytes + 100)) / 2 ** 30) * 0.25;
  expect(bill['DynamoDB, replicas']).toBeCloseTo(2 * (writes + storage));
});

test('an on-demand stream bills for the lines that it holds beyond a day', () => {
  const gigabytesADay = (3_333_333 * 100 * measured.logLineBytes) / 2 ** 30;
  const extra = getBill({ ...defaults, streamRetentionHours: 72 }).Kinesis - getBill(defaults).Kinesis;
  expect(extra).toBeCloseTo(2 * gigabytesADay * 0.1, 2);
});

test.each([1, 100, 1000])('counting a million clicks of %i owners costs less than the $2.08 of format 1', (owners) => {
  const bill = getBill({ ...defaults, owners });
  expect((bill['DynamoDB, counting'] + bill["DynamoDB, the aggregator's lookups"]) / MILLIONS_OF_CLICKS).toBeLessThan(
    2.08,
  );
});

test('too few shards and too many webhook messages are named', () => {
  const passed = (change) =>
    compareWithQuotas(estimateLoad({ ...defaults, linksPerDay: 1e6, ...change }, 2))
      .filter(({ used, limit }) => used > limit)
      .map(({ name }) => name);
  expect(passed({ shards: 2 })).toContain('records a second in a shard');
  expect(passed({ shards: 8, webhooks: 1 })).toEqual([]);
  expect(passed({ shards: 8, webhooks: 3 })).toEqual(['webhook messages a second']);
});
