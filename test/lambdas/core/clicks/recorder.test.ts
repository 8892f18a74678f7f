import { beforeEach, describe, expect, test } from '@jest/globals';
import { ClickStats } from '../../../../lambdas/core/clicks/stats.js';
import { useDatabase } from '../../../support/database.js';
import { id } from '../../../support/link-id.js';
import { agents, DAY, deliver, FIRST_SEQUENCE, intercepted, line, shard, times } from './fixtures.js';

const database = useDatabase();
let table;
beforeEach(async () => void (table = (await database.fresh()).clicks));

const lifetime = (from = table) => new ClickStats(from).sumLifetime(id('sale'));
const items = async () => (await table.scan({})).items;

test('writes the documented format', async () => {
  const time = Date.parse('2031-03-07T10:20:00Z');
  const next = shard(6, { first: 0x1234n, now: () => time });
  const clicks = [line({ time, referrer: 'https://news.example/a' }), line({ time, agent: agents.curl.text })];
  await deliver(table, [next(...clicks)], { now: () => time });
  const hex = (_, value) => (ArrayBuffer.isView(value) ? Buffer.from(value).toString('hex') : value);
  expect(JSON.parse(JSON.stringify(await items(), hex))).toEqual([
    {
      code: 'sale',
      period: 'd#2031-03-07#2',
      format: 1,
      version: 1,
      ttl: Date.parse('2032-04-11') / 1000,
      clicks: { 41: 1 },
      bots: { 41: 1 },
      countries: [['US', 1]],
      referrers: [['news.example', 1]],
      browsers: [['Chrome', 1]],
      systems: [['Windows', 1]],
      devices: [['desktop', 1]],
      visitors: '00960210e4',
      marks: { 'aHoXtC.6': `${time.toString(16).padStart(12, '0')}1234` },
    },
    { code: 'sale', period: 'm#2031-03', '07c': 1 },
  ]);
});

test('a batch costs one read and two writes per link and day, a few at a time', async () => {
  const calls = { get: 0, put: 0, update: 0 };
  let [open, most] = [0, 0];
  const counted = intercepted(table, (method, call) => {
    calls[method]++;
    most = Math.max(most, ++open);
    return call().finally(() => open--);
  });
  const [next, now] = [shard(), Date.now()];
  const records = times(2000, (n) => next(line({ path: `/link${n % 50}`, time: n < 1000 ? now : now - DAY })));
  await deliver(counted, records);
  expect(calls).toEqual({ get: 100, put: 100, update: 100 });
  expect(most).toBe(32);
});

test('a redelivery recovers from a crash between the day and the month', async () => {
  const records = [shard()(line(), line())];
  const crashing = intercepted(table, (method, call) =>
    method === 'update' ? Promise.reject(new Error('x')) : call(),
  );
  await expect(deliver(crashing, records)).rejects.toThrow('x');
  expect(await lifetime()).toBe(0);
  await deliver(table, records);
  expect(await lifetime()).toBe(2);
});

test('a request logged twice in a batch is one click, also when the batch comes again in parts', async () => {
  const next = shard();
  const records = [next(line({ id: 'x' })), next(line({ id: '' }), line({ id: '' })), next(line({ id: 'x' }))];
  await deliver(table, records);
  await deliver(table, records.slice(2));
  expect(await lifetime()).toBe(3);
});

test('bots alone write no month', async () => {
  await deliver(table, [shard()(line({ agent: agents.curl.text }))]);
  expect((await items()).map((item) => item.period[0])).toEqual(['d']);
});

test('an item in a newer format is left alone, and the batch waits in the stream', async () => {
  const [next, time] = [shard(), Date.now()];
  await deliver(table, [next(line({ time }))]);
  await table.put({ ...(await items())[0], format: 2 });
  await expect(deliver(table, [next(line({ time }))])).rejects.toThrow('format 2');
  expect(await lifetime()).toBe(1);
});

describe('checkpoints', () => {
  const time = Date.now();
  const twice = async (records, to = table) => {
    await deliver(to, records);
    await deliver(to, records);
  };

  test('compare sequence numbers by value, not as text', async () => {
    const next = shard(0, { first: 99n });
    await twice([next(line({ time }))]);
    await twice([next(line({ time }))]);
    expect(await lifetime()).toBe(2);
  });

  test('hold when arrival times do not rise with the sequence', async () => {
    const arrivals = [time + 60_000, time, time + 5000];
    const next = shard(0, { now: () => arrivals.shift() });
    const records = times(3, () => next(line({ time })));
    await deliver(table, records.slice(0, 2));
    await deliver(table, records.slice(2));
    await deliver(table, records);
    expect(await lifetime()).toBe(3);
  });

  test('do not hide a stream made again under its name, with lower sequence numbers', async () => {
    await twice([shard(0, { now: () => time })(line({ time }))]);
    const again = shard(0, { first: 5n, now: () => time + 60_000 });
    await twice([again(line({ time }))]);
    await twice([again(line({ time }))]);
    expect(await lifetime()).toBe(3);
  });

  test('are apart for an old and a new stream that are read side by side', async () => {
    const streams = [shard(0), shard(0, { stream: 'new', first: FIRST_SEQUENCE - 9n })];
    const records = times(4, (n) => streams[n % 2](line({ time })));
    for (const record of [...records, ...records]) await deliver(table, [record]);
    expect(await lifetime()).toBe(4);
  });

  test('let 64 shards write one link at once', async () => {
    await Promise.all(times(64, (number) => twice([shard(number)(line({ time }))])));
    expect(await lifetime()).toBe(64);
  });

  test('come back with a restored table, so that reading the stream again is exact', async () => {
    const next = shard();
    const records = times(5, () => next(line({ time })));
    await deliver(table, records.slice(0, 2));
    const restored = (await database.fresh()).clicks;
    for (const item of await items()) await restored.put(item);
    await deliver(table, records.slice(2));
    await deliver(restored, records);
    expect(await lifetime(restored)).toBe(5);
  });
});

describe('with a retention of one day', () => {
  const time = Date.parse('2031-03-07T12:00:00Z');
  let clock;
  const options = { retentionDays: 1, now: () => clock };

  async function expiredDay() {
    clock = time;
    const next = shard(0, options);
    const records = [next(line({ time }), line({ time }))];
    await deliver(table, records, options);
    const [{ code, period, ttl }] = await items();
    await table.delete({ code, period });
    clock = ttl * 1000 + 1;
    return { next, records };
  }

  test('a day outlives the longest that a stream keeps its records', async () => {
    await expiredDay();
    expect(clock - time).toBeGreaterThan(7 * DAY);
  });

  test('clicks that come after their day has expired still join the lifetime total, once', async () => {
    const { next } = await expiredDay();
    const late = times(2, () => next(line({ time })));
    await deliver(table, late.slice(0, 1), options);
    await deliver(table, late, options);
    expect(await lifetime()).toBe(4);
  });

  test('records older than their checkpoints are not counted a second time', async () => {
    const { records } = await expiredDay();
    await deliver(table, records, options);
    expect(await lifetime()).toBe(2);
  });
});
