import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { clickLimits } from '../../../../lambdas/contract/click-filters.js';
import { useDatabase } from '../../../support/database.js';
import { agents, DAY, deliver, intercepted, line, readStats, shard, times } from './fixtures.js';
import { expectRecount } from './recount.js';

const database = useDatabase();
const yesterday = Math.floor(Date.now() / DAY) * DAY - DAY;
let table, next, sent;

beforeEach(async () => {
  table = (await database.fresh()).clicks;
  [next, sent] = [shard(), []];
});
afterEach(() => jest.restoreAllMocks());

/** A third of the clicks are on the link that will be erased, which has a referrer of its own. */
function makeRecord(count, day = yesterday) {
  const clicks = times(count, (n) => ({
    ...(n % 3 ? { code: 'kept', host: 'kept.example' } : { code: 'private', host: 'private.example' }),
    ...{ time: day + (n % 4) * 6.5 * 3_600_000 + n, address: `192.0.2.${n % 99}`, country: 'US', variant: 'default' },
    agent: n % 10 === 9 ? agents.curl : agents.chrome,
  }));
  sent.push(...clicks);
  return next(
    ...clicks.map(({ code, host, agent, ...fields }) =>
      line({ ...fields, path: `/${code}`, referrer: `https://${host}/`, agent: agent.text }),
    ),
  );
}

async function listTraces() {
  const toText = (value) => (ArrayBuffer.isView(value) ? Buffer.from(value).toString('latin1') : JSON.stringify(value));
  const { items } = await table.scan({});
  return items.filter((item) => Object.values(item).some((value) => toText(value).includes('private')));
}

async function expectErased(owners = ['ann', undefined]) {
  expect(await listTraces()).toEqual([]);
  const kept = sent.filter(({ code }) => code === 'kept');
  for (const owner of owners) {
    for (const query of [
      {},
      { country: ['US'] },
      { tz: 'Asia/Kolkata', to: new Date(yesterday).toISOString().slice(0, 10) },
    ]) {
      expectRecount(await readStats(table).owner(owner, query), kept);
    }
  }
}

test('nothing of the link is left in quiet, full or sealed days, under any of its owners', async () => {
  await deliver(table, [makeRecord(5, yesterday - DAY)]);
  await deliver(table, [makeRecord(300)], { links: 'bob' });
  for (const count of [300, 300]) await deliver(table, [makeRecord(count)]);
  await readStats(table).erase('private');
  await expectErased([undefined]);
  expect((await readStats(table).owner('bob')).links).toMatchObject([{ name: 'kept', clicks: 180, missed: 0 }]);
});

test('the second pass removes what a batch wrote to the rollups after the first, and leaves no note', async () => {
  let erasing;
  const racing = intercepted(table, async (method, call, item) => {
    if (method === 'put' && item.code.startsWith('#')) await (erasing ??= readStats(table).erase('private'));
    return call();
  });
  await deliver(racing, [makeRecord(5)]);
  expect(await listTraces()).toHaveLength(2);
  await readStats(table).erase('private', 'second');
  await expectErased();
  expect((await table.scan({})).items.filter(({ code }) => code.startsWith('#erasure'))).toEqual([]);
});

test('a writer who was slow to seal the same rows does not bring them back', async () => {
  for (const count of [300, 300]) await deliver(table, [makeRecord(count)]);
  let erasing;
  const slow = intercepted(table, async (method, call, item) => {
    if (method === 'put' && item.code.startsWith('#')) await (erasing ??= readStats(table).erase('private'));
    return call();
  });
  sent.push({ ...sent[1] });
  const { time, address } = sent[1];
  await deliver(slow, [next(line({ time, address, path: '/kept', referrer: 'https://kept.example/' }))]);
  await expectErased();
});

test("on a busy day, only the link's own quarter hours need to be counted again", async () => {
  jest.replaceProperty(clickLimits, 'erasedDayRows', 330);
  for (let hour = 1; hour <= 5; hour++) {
    const click = { code: 'kept', host: 'direct', country: 'US', variant: 'default', agent: agents.chrome };
    const clicks = times(400, (n) => ({ ...click, time: yesterday + hour * 3_600_000 + n, address: '192.0.2.1' }));
    sent.push(...clicks);
    await deliver(table, [next(...clicks.map(({ time }) => line({ time, path: '/kept' })))]);
  }
  for (let batch = 0; batch < 2; batch++) await deliver(table, [makeRecord(165)]);
  await readStats(table).erase('private');
  await expectErased();
});

test('a quarter hour of many pages, and a sealing that stopped halfway, are counted again exactly', async () => {
  for (let batch = 0; batch < 22; batch++) await deliver(table, [makeRecord(240)]);
  const stopping = intercepted(table, (method, call, item) => {
    if (method === 'put' && item.code.startsWith('#') && item.period.includes('#26#')) throw new Error('stopped');
    return call();
  });
  const last = makeRecord(3);
  await expect(deliver(stopping, [last])).rejects.toThrow('stopped');
  await readStats(table).erase('private');
  await deliver(table, [last]);
  await readStats(table).erase('private');
  await expectErased();
});

test('quarter hours that are too busy to count again lose the rows, and keep their totals', async () => {
  jest.replaceProperty(clickLimits, 'erasedDayRows', 299);
  await deliver(table, [makeRecord(300)]);
  await readStats(table).erase('private');
  expect((await listTraces()).filter(({ rows }) => rows)).toEqual([]);
  const count = async (query) => (await readStats(table).owner('ann', query)).total_clicks;
  expect([await count(), await count({ country: ['US'] })]).toEqual([270, 180]);
});
