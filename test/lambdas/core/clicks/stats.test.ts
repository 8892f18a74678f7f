import { beforeEach, expect, test } from '@jest/globals';
import { useDatabase } from '../../../support/database.js';
import { scale } from '../../../support/scale.js';
import { agents, DAY, deliver, line, mergeInto, readStats, shard, times } from './fixtures.js';

const database = useDatabase();
let table, client, stats;
beforeEach(async () => {
  ({ clicks: table, client } = await database.fresh());
  stats = readStats(table);
});

const click = (lines, number = 0) => deliver(table, [shard(number)(...lines)]);
const total = (rows) => rows.reduce((sum, row) => sum + row.clicks, 0);

test('a link without clicks has every day, at zero', async () => {
  expect(await stats.link('sale', { from: '2031-03-01', to: '2031-03-02' })).toEqual({
    from: '2031-03-01',
    to: '2031-03-02',
    tz: 'UTC',
    complete_from: null,
    total_clicks: 0,
    bot_clicks: 0,
    qr_clicks: 0,
    ...{ conversions: 0, converted_clicks: 0, conversion_rate: null, revenue: [], top_conversions: [] },
    unique_visitors: 0,
    breakdown_total: 0,
    by_day: ['2031-03-01', '2031-03-02'].map((date) => ({ date, clicks: 0 })),
    ...Object.fromEntries(
      ['countries', 'cities', 'referrers', 'browsers', 'systems', 'devices', 'variants'].map((x) => [`top_${x}`, []]),
    ),
  });
  expect(await stats.lifetime('sale')).toBe(0);
});

test('totals and breakdowns follow the zone to the millisecond', async () => {
  const start = Date.parse('2031-03-07T00:00:00+05:45');
  const edges = [start - 1, start, start + DAY - 1, start + DAY, start + 2 * DAY];
  await click(edges.flatMap((time) => [line({ time }), line({ time, agent: agents.curl.text })]));
  expect(await stats.link('sale', { from: '2031-03-07', to: '2031-03-07', tz: 'Asia/Kathmandu' })).toMatchObject({
    total_clicks: 2,
    bot_clicks: 2,
    breakdown_total: 2,
    top_countries: [{ country: 'US', clicks: 2 }],
  });
});

test('a day in Kolkata has none of the visitors or countries of the UTC day before', async () => {
  const visit = (time, country) => (n) =>
    line({ time: Date.parse(time), country, address: `10.${country.charCodeAt(0)}.0.${n}` });
  await click([...times(20, visit('2031-03-06T10:00Z', 'FR')), ...times(15, visit('2031-03-06T18:30Z', 'IN'))]);
  const read = (date) => stats.link('sale', { from: date, to: date, tz: 'Asia/Kolkata' });
  expect(await read('2031-03-07')).toMatchObject({
    total_clicks: 15,
    unique_visitors: 15,
    top_countries: [{ country: 'IN', clicks: 15 }],
  });
  expect(await read('2031-03-08')).toMatchObject({ total_clicks: 0, unique_visitors: 0, top_countries: [] });
});

test("every zone's days and hours agree with its own clock, across a change of clocks", async () => {
  const moments = times(400, (n) => Date.parse('2026-10-22') + n * 53 * 60_000);
  await click(moments.map((time) => line({ time })));
  const zones = Intl.supportedValuesOf('timeZone');
  const offsets = (timeZone) => {
    const format = new Intl.DateTimeFormat('en', { timeZone, hour: 'numeric', minute: 'numeric' });
    return times(16, (day) => format.format(moments[0] + day * DAY)).join();
  };
  // Zones whose clocks agree throughout are tried once.
  for (const tz of new Map(zones.map((zone) => [offsets(zone), zone])).values()) {
    const report = await stats.link('sale', { from: '2026-10-24', to: '2026-11-03', tz, interval: 'hour' });
    const calendar = new Intl.DateTimeFormat('sv', { timeZone: tz });
    const dates = moments.map((time) => calendar.format(time));
    expect(report.by_day.map((day) => day.clicks)).toEqual(
      report.by_day.map((day) => dates.filter((date) => date === day.date).length),
    );
    const within = (start) => moments.filter((time) => time >= start && time < start + 3_600_000).length;
    expect(report.by_hour.map((row) => row.clicks)).toEqual(report.by_hour.map((row) => within(Date.parse(row.hour))));
    expect([total(report.by_day), total(report.by_hour)]).toEqual([report.total_clicks, report.total_clicks]);
  }
});

test('visitors are merged across days and lanes, and each breakdown sums to the total', async () => {
  const now = Date.now();
  for (let number = 0; number < 8; number++) {
    const lines = times(500, (n) => {
      const visitor = (number * 250 + n) % 1000;
      const address = `10.0.${visitor >> 8}.${visitor & 255}`;
      return line({ time: now - (number % 3) * DAY, address, referrer: `https://${visitor}.example/` });
    });
    await click(lines, number);
  }
  const report = await stats.link('sale', {});
  expect(Math.abs(report.unique_visitors - 1000)).toBeLessThan(50);
  expect([report.breakdown_total, total(report.top_referrers)]).toEqual([4000, 4000]);
  expect(report.top_referrers.at(-1).referrer).toBe('other');
});

test('an expired day leaves the report at once, and stays in the lifetime total', async () => {
  const time = Date.now() - 20 * DAY;
  await deliver(table, [shard()(line({ time }))], { retentionDays: 10, now: () => time });
  expect([(await stats.link('sale', {})).total_clicks, await stats.lifetime('sale')]).toEqual([0, 1]);
});

test('the lifetime total is one query that reads only months', async () => {
  const days = scale(9, 90);
  await click(times(days, (n) => line({ time: Date.parse('2031-01-01') + (90 / days) * n * DAY })));
  const read = [];
  client.middlewareStack.add((next) => async (args) => {
    const result = await next(args);
    read.push(result.output.ScannedCount);
    return result;
  });
  expect(await stats.lifetime('sale')).toBe(days);
  expect(read).toEqual([3]);
});

test('erasing removes every item of one link, and can be repeated', async () => {
  const now = Date.now();
  await click([...times(scale(35, 70), (n) => line({ time: now - n * DAY })), line({ path: '/sale2' })]);
  await stats.erase('sale');
  await stats.erase('sale');
  expect((await table.scan({})).items.map((item) => item.code).filter((code) => code[0] !== '#')).toEqual([
    'sale2',
    'sale2',
  ]);
});

test("an owner's report makes as many reads at many links as at 1,000", async () => {
  const many = scale(10_000, 100_000);
  const [next, time] = [shard(), Date.now() - DAY];
  const reads = [];
  client.middlewareStack.add((call) => async (args) => {
    const result = await call(args);
    reads.push(result.output.ScannedCount);
    return result;
  });
  async function readAt(links, owner) {
    const rollups = new Map();
    const click = (n) => next(line({ time, path: n % 10 ? `/link${n % links}` : '/best' }));
    for (let first = 0; first < many; first += 2000) {
      mergeInto(
        rollups,
        times(2000, (n) => click(first + n)),
        (scope) => scope === '#owner#ann',
      );
    }
    for (const item of rollups.values()) await table.put({ ...item, code: `#owner#${owner}` });
    // An instance of the function reads once when counting began.
    await table.put({ code: '#format', period: '2', since: time, format1: false });
    await stats.owner('nobody');
    reads.length = 0;
    const report = await stats.owner(owner, { tz: 'Asia/Kolkata', to: new Date(time).toISOString().slice(0, 10) });
    const { total_clicks, links: top } = await stats.owner(owner);
    expect([report.total_clicks, total_clicks, top[0]]).toEqual([
      report.breakdown_total,
      many,
      expect.objectContaining({ name: 'best', clicks: many / 10 }),
    ]);
    return [...reads];
  }
  expect(await readAt(many, 'many')).toEqual(await readAt(1000, 'few'));
});
