import { afterEach, expect, jest, test } from '@jest/globals';
import { useDatabase } from '../../../support/database.js';
import { DAY, deliver, line, readStats, shard, times } from './fixtures.js';

const database = useDatabase();
afterEach(() => jest.restoreAllMocks());

const today = Math.floor(Date.now() / DAY) * DAY;
const FILTER = { country: ['US'] };

/** Yesterday is busy, and the day before is quiet. */
async function count(settings) {
  const { clicks: table } = await database.fresh();
  const next = shard();
  const events = [];
  for (const [clicks, days] of [
    [2, 2],
    [80, 1],
    [1, 1],
  ]) {
    const lines = times(clicks, () => line({ time: today - days * DAY + 1234 }));
    events.push(...(await deliver(table, [next(...lines)], settings)).listEvents());
  }
  const { items } = await table.scan({});
  return { table, items, events, stats: readStats(table, { retentionDays: 400, ...settings }) };
}

test('single clicks expire a day at a time, and a report that needs them says so', async () => {
  const { stats } = await count({ clickDetailDays: 3 });
  for (const [days, clicks, lackingDay] of [
    [1, 83],
    [2, 81, 2],
    [3, 0, 1],
  ]) {
    jest.spyOn(Date, 'now').mockReturnValue(today + days * DAY);
    const complete_from = lackingDay ? new Date(today - lackingDay * DAY + 900_000).toISOString() : null;
    expect(await stats.link('sale', FILTER)).toMatchObject({ total_clicks: clicks, complete_from });
    expect(await stats.list({ owner: 'ann' })).toMatchObject({ clicks: { length: clicks }, complete_from });
    expect(await stats.link('sale')).toMatchObject({ total_clicks: 83, complete_from: null });
  }
});

test("what is left after them has no click's id, and no key that would tell it", async () => {
  const { items, events } = await count({ clickDetailDays: 3 });
  const left = items.filter(({ ttl = Infinity }) => ttl * 1000 > today + 3 * DAY);
  expect(left.filter(({ code, period }) => code === '#secret' || period.startsWith('r#'))).toEqual([]);
  const bytes = Buffer.concat(left.flatMap(({ rows }) => rows ?? []));
  expect(events.filter(({ id }) => bytes.includes(Buffer.from(id, 'base64url').subarray(0, 8)))).toEqual([]);
});

test('a lower setting hides older clicks at once, and a higher one brings none back', async () => {
  const { table } = await count({ clickDetailDays: 3 });
  const read = (clickDetailDays) => readStats(table, { retentionDays: 400, clickDetailDays }).link('sale', FILTER);
  expect((await read(1)).total_clicks).toBe(81);
  jest.spyOn(Date, 'now').mockReturnValue(today + 2 * DAY);
  expect(await read(400)).toMatchObject({ total_clicks: 81, complete_from: expect.any(String) });
});

test('with 0 days there are no pages, and only plain reports', async () => {
  const { items, stats } = await count({ clickDetailDays: 0 });
  expect(items.filter(({ code, period }) => code === '#secret' || period.startsWith('r#'))).toEqual([]);
  expect((await stats.link('sale')).total_clicks).toBe(83);
  await expect(stats.link('sale', FILTER)).rejects.toThrow('clickDetailDays is 0');
  await expect(stats.list(['sale'])).rejects.toThrow('clickDetailDays is 0');
});
