// Items as the first release stored them. Users keep these for years, so never edit the literals.
import { beforeEach, expect, test } from '@jest/globals';
import { useDatabase } from '../../../support/database.js';
import { agents, deliver, intercepted, line, readStats, shard } from './fixtures.js';

const time = Date.parse('2031-03-07T10:20:00Z');
const DAY_ITEM = {
  ...{ code: 'sale', period: 'd#2031-03-07#2', format: 1, version: 1, ttl: Date.parse('2032-04-11') / 1000 },
  clicks: { 41: 1 },
  bots: { 41: 1 },
  countries: [['US', 1]],
  referrers: [['www.news.example', 1]],
  browsers: [['Chrome', 1]],
  systems: [['Windows', 1]],
  devices: [['desktop', 1]],
  visitors: Buffer.from('00960210e4', 'hex'),
  marks: { 'aHoXtC.6': Buffer.from(`${time.toString(16).padStart(12, '0')}1234`, 'hex') },
};
const MONTH_ITEM = { code: 'sale', period: 'm#2031-03', '07c': 1 };
const QUERY = { from: '2031-03-07', to: '2031-03-07' };
const options = { now: () => time };

const database = useDatabase();
let table, stats, next, counted;
beforeEach(async () => {
  table = (await database.fresh()).clicks;
  stats = readStats(table);
  await table.put(DAY_ITEM);
  next = shard(6, { first: 0x1234n, ...options });
  counted = next(line({ time, referrer: 'https://www.news.example/' }), line({ time, agent: agents.curl.text }));
});

test('a day is read, with its latest quarter hour', async () => {
  await table.put(MONTH_ITEM);
  expect(await stats.link('sale', QUERY)).toMatchObject({
    ...{ total_clicks: 1, bot_clicks: 1, qr_clicks: 0, unique_visitors: 1, breakdown_total: 1 },
    top_referrers: [{ referrer: 'news.example', clicks: 1 }],
    top_variants: [{ variant: 'default', clicks: 1 }],
  });
  expect(await stats.totals('sale')).toEqual({ clicks: 1, lastClickedAt: '2031-03-07T10:15:00.000Z' });
  await table.delete({ code: 'sale', period: DAY_ITEM.period });
  expect(await stats.totals('sale')).toEqual({ clicks: 1, lastClickedAt: '2031-03-07T00:00:00.000Z' });
});

test('its breakdowns stay those of the whole UTC day', async () => {
  expect(await stats.link('sale', { from: '2031-03-08', to: '2031-03-08', tz: 'Asia/Kolkata' })).toMatchObject({
    total_clicks: 0,
    breakdown_total: 1,
  });
});

test('the day goes on, and a batch that the release left half done is counted once', async () => {
  const records = [counted, next(line({ time: time + 1, referrer: 'https://news.example/' }))];
  for (const batch of [records, records, records.slice(0, 1)]) await deliver(table, batch, options);
  expect(await stats.link('sale', QUERY)).toMatchObject({
    ...{ total_clicks: 2, bot_clicks: 1, unique_visitors: 1, breakdown_total: 2 },
    top_referrers: [{ referrer: 'news.example', clicks: 2 }],
  });
  expect(await stats.totals('sale')).toEqual({ clicks: 2, lastClickedAt: '2031-03-07T10:20:00.001Z' });
  expect(await stats.owner('ann', QUERY, async () => ['sale'])).toMatchObject({
    ...{ total_clicks: 2, bot_clicks: 1, unique_visitors: null, complete_from: null },
    links: [{ name: 'sale', clicks: 2 }],
  });
});

test('long after the upgrade, only a replay of older records reads format 1', async () => {
  await table.put({ code: '#format', period: '2', since: time, format1: true });
  const periods = [];
  const watched = intercepted(table, (method, call, keys) => {
    if (method === 'getMany')
      periods.push(...keys.filter(({ code }) => code === 'sale').map(({ period }) => period[0]));
    return call();
  });
  const later = { first: 0x1235n, now: () => time + 2 * 3_600_000 };
  await deliver(watched, [counted], later);
  expect(periods.splice(0)).toEqual(['e', 'd']);
  await deliver(watched, [shard(6, later)(line({ time }))], later);
  expect(periods).toEqual(['e']);
  expect(await stats.lifetime('sale')).toBe(2);
});
