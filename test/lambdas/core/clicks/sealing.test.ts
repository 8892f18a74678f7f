import { expect, test } from '@jest/globals';
import { useDatabase } from '../../../support/database.js';
import { agents, DAY, deliver, intercepted, line, readStats, shard, times } from './fixtures.js';
import { expectRecount } from './recount.js';

const database = useDatabase();
const day = Date.parse('2031-03-07');
const QUERIES = ['UTC', 'Asia/Kolkata', 'America/Denver'].map((tz) => ({ from: '2031-03-07', to: '2031-03-07', tz }));

const makeClicks = (first, count) =>
  times(count, (n) => ({
    time: day + [1, 18.25, 18.5, 23][n % 4] * 3_600_000,
    address: `192.0.2.${(first + n) % 100}`,
    agent: agents.chrome,
    host: `site${(first + n) % 45}.example`,
    country: n % 4 ? 'FR' : 'IN',
    variant: 'default',
  }));
const toLine = ({ agent, host, ...fields }) => line({ ...fields, agent: agent.text, referrer: `https://${host}/` });

test.each([0, 1, 2, 3, 4, 5, 6])('a report is exact while a sealing is stopped after %i writes', async (writes) => {
  const { clicks: table } = await database.fresh();
  const next = shard();
  const batches = [makeClicks(0, 60), makeClicks(60, 60), makeClicks(120, 1)];
  const records = batches.map((clicks) => next(...clicks.map(toLine)));
  for (const record of records.slice(0, 2)) await deliver(table, [record]);
  const expectOnly = async (count) => {
    for (const query of QUERIES) {
      for (const filters of [{}, { country: ['FR'] }]) {
        expectRecount(
          await readStats(table).link('sale', { ...query, ...filters }),
          batches.slice(0, count).flat(),
          filters,
        );
      }
    }
  };

  const calls = [];
  const stopping = intercepted(table, (method, call, item) => {
    if (method !== 'put' || item.code !== 'sale') return call();
    return calls.length < writes ? calls[calls.push(call()) - 1] : Promise.reject(new Error('stopped'));
  });
  await expect(deliver(stopping, records.slice(2))).rejects.toThrow('stopped');
  await Promise.all(calls);
  await expectOnly(2);
  await deliver(table, records.slice(2));
  await expectOnly(3);
});

test('a day item that is made again is not mistaken for one that was sealed', async () => {
  const { clicks: table } = await database.fresh();
  let clock = day + DAY;
  const options = { now: () => clock };
  const next = shard(0, options);
  for (const first of [0, 60]) await deliver(table, [next(...makeClicks(first, 60).map(toLine))], options);
  await table.delete({ code: 'sale', period: 'e#2031-03-07#0' });
  clock += 1000;
  for (const count of [60, 1]) await deliver(table, [next(...makeClicks(0, count).map(toLine))], options);
  expect((await readStats(table).link('sale', QUERIES[0])).total_clicks).toBe(121);
});
