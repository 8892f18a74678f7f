import { expect, test } from '@jest/globals';
import { sweepBlocklist } from '../../../../lambdas/core/abuse/blocklist-sweep.js';
import { Blocklist } from '../../../../lambdas/core/abuse/blocklist.js';
import { ScheduledRescan } from '../../../../lambdas/core/abuse/scheduled-rescan.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { id } from '../../../support/link-id.js';
import { ANN, linkServices } from '../links/fixture.js';

const database = useDatabase();
const BAD = 'https://bad.example/';
const hasTime = () => true;

async function setUp(lookUp = (url) => (url === BAD ? 'harmful' : 'clean')) {
  const services = await linkServices(database);
  const asked = [];
  const webRisk = { trusts: () => false, lookUp: async (url) => asked.push(url) && lookUp(url, services) };
  const parts = { ...services, webRisk, blocklist: new Blocklist(services.control) };
  return {
    ...parts,
    asked,
    rescan: (lookups = 100) => new ScheduledRescan(parts).run(lookups, hasTime),
    sweep: (options) => sweepBlocklist(parts, { repeated: false, hasTime, ...options }),
    list: () => parts.blocklist.add({ domain: 'bad.example' }),
    readThreat: async (code) => (await services.links.get(id(code))).threat,
  };
}

test('a run keeps to its budget, and the next goes on where it stopped', async () => {
  const { put, rescan, asked } = await setUp();
  await race(25, (index) => put(`c${index}`, { url: `https://a.example/${index}` }));
  await rescan(13);
  expect(asked).toHaveLength(13);
  await rescan(13);
  expect([asked.length, new Set(asked).size]).toEqual([25, 25]);
  await rescan(13);
  expect(asked).toHaveLength(38);
});

test('a harmful link is blocked and purged, and comes back once it is clean, not merely unknown', async () => {
  const verdicts = ['harmful', 'unknown', 'clean'];
  const { put, rescan, purged, readThreat } = await setUp(() => verdicts.shift());
  await put('a');
  for (const threat of ['web_risk', 'web_risk', undefined]) {
    await rescan();
    expect(await readThreat('a')).toBe(threat);
  }
  expect(purged).toEqual([{ codes: ['a'], takedown: true, delay: 8 }]);
});

test('a verdict is dropped if the URL changed while it was being checked', async () => {
  const { put, rescan, readThreat } = await setUp(async (_, { links }) => {
    await links.change(id('a'), { action: 'updated', actor: ANN }, () => ({ url: 'https://good.example/' }));
    return 'harmful';
  });
  await put('a', { url: BAD });
  await rescan();
  expect(await readThreat('a')).toBeUndefined();
});

test("an admin's clear holds against both lists, and dead links cost no lookup", async () => {
  const { put, rescan, sweep, list, readThreat, asked } = await setUp();
  await put('cleared', { url: BAD, moderation: 'clear' });
  await put('off', { disabled: true });
  await list();
  await rescan();
  await sweep();
  expect([await readThreat('cleared'), asked]).toEqual([undefined, []]);
});

test('a run gives up when Web Risk is down', async () => {
  const { put, rescan, asked } = await setUp(() => 'unknown');
  await race(30, (index) => put(`c${index}`));
  await rescan();
  expect(asked).toHaveLength(10);
});

test('a sweep that is out of time says where to go on, and the rest misses nothing', async () => {
  const { put, sweep, list, purged } = await setUp();
  for (let first = 0; first < 1100; first += 50) {
    await race(50, (index) => put(`c${first + index}`, index === 0 ? { url: BAD } : {}));
  }
  await list();
  const after = await sweep({ hasTime: () => false });
  expect(after).toBeDefined();
  expect(await sweep({ after })).toBeUndefined();
  expect(purged.flatMap(({ codes }) => codes)).toHaveLength(22);
});

test('only a redelivered sweep purges again what is already blocked', async () => {
  const { put, sweep, list, purged } = await setUp();
  await put('a', { url: BAD });
  await list();
  await sweep();
  await sweep();
  expect(purged).toHaveLength(1);
  await sweep({ repeated: true });
  expect(purged).toHaveLength(2);
});
