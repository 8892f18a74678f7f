import { expect, jest, test } from '@jest/globals';
import { rescanLinks } from '../../../../lambdas/core/abuse/scheduled-rescan.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { id } from '../../../support/link-id.js';
import { ANN } from '../links/fixture.js';
import { abuseServices, BAD, beforeScan, hasTime } from './fixture.js';

const database = useDatabase();

async function setUp(lookUp = (url) => (url === BAD ? 'harmful' : 'clean')) {
  const services = await abuseServices(database);
  const asked = [];
  const webRisk = { trusts: () => false, lookUp: async (url) => asked.push(url) && lookUp(url, services) };
  return {
    ...services,
    asked,
    rescan: (lookups = 100) => rescanLinks({ ...services, webRisk }, lookups, hasTime),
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

test('every URL of a link that still leads somewhere is looked up, within the budget', async () => {
  const { put, rescan, asked, readThreat } = await setUp();
  const split = (last) => ['https://a.example/', last].map((url) => ({ name: url, url, weight: 1 }));
  await race(5, (index) => put(`c${index}`, { split: split('https://b.example/') }));
  await put('split', { split: split(BAD) });
  await put('later', { starts_at: '2931-01-01T00:00:00.000Z', url: BAD });
  await put('ended', { expires_at: '2020-01-01T00:00:00.000Z', expired_url: BAD });
  await rescan(6);
  // A link's URLs are checked together, so the last link may take the run past its budget.
  expect(asked.length).toBeLessThanOrEqual(8);
  await rescan();
  expect(await Promise.all(['split', 'later', 'ended'].map(readThreat))).toEqual(Array(3).fill('web_risk'));
});

test('a harmful link is blocked and purged, and comes back once it is clean, not merely unknown', async () => {
  const verdicts = ['harmful', 'unknown', 'clean'];
  const { put, rescan, purged, readThreat } = await setUp(() => verdicts.shift());
  await put('a');
  for (const threat of ['web_risk', 'web_risk', undefined]) {
    await rescan();
    expect(await readThreat('a')).toBe(threat);
  }
  expect(purged).toEqual([{ codes: ['a'], changes: [expect.any(String)], takedown: true, delay: 8 }]);
});

test('a block whose purge could not be queued is purged by the next run, and by no later one', async () => {
  const { put, rescan, purged, readThreat } = await setUp();
  await put('a', { url: BAD });
  jest.spyOn(purged, 'push').mockImplementationOnce(() => {
    throw new Error('The queue is down.');
  });
  await expect(rescan()).rejects.toThrow('The queue is down.');
  expect([await readThreat('a'), purged.length]).toEqual(['web_risk', 0]);

  const later = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 7 * 3_600_000);
  for (let run = 0; run < 2; run++) await rescan();
  later.mockRestore();
  expect([...purged]).toMatchObject([{ codes: ['a'], takedown: true }]);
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
  const { put, rescan, drain, list, readThreat, asked } = await setUp();
  await put('cleared', { url: BAD, moderation: 'clear' });
  await put('off', { disabled: true });
  await list();
  await rescan();
  await drain();
  expect([await readThreat('cleared'), asked]).toEqual([undefined, []]);
});

test('a run gives up when Web Risk is down', async () => {
  const { put, rescan, asked } = await setUp(() => 'unknown');
  await race(30, (index) => put(`c${index}`));
  await rescan();
  expect(asked).toHaveLength(10);
});

test('a run whose read is slow does not undo the block that a newer pass made', async () => {
  const { put, rescan, table, list, drain, readThreat } = await setUp(() => 'clean');
  await put('a', { url: BAD });
  beforeScan(table, async () => {
    await list();
    await drain();
  });
  await rescan();
  expect(await readThreat('a')).toBe('blocklist');
});

test('a link that Web Risk finds clean stays down if its domain was blocked meanwhile', async () => {
  const { put, rescan, readThreat } = await setUp(async (_, { list, drain }) => {
    await list();
    await drain();
    return 'clean';
  });
  await put('a', { url: BAD, threat: 'web_risk' });
  await rescan();
  expect(await readThreat('a')).toBe('blocklist');
});
