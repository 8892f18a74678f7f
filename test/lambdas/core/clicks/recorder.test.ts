import { beforeEach, describe, expect, test } from '@jest/globals';
import { useDatabase } from '../../../support/database.js';
import { scale } from '../../../support/scale.js';
import {
  agents,
  DAY,
  deliver,
  FIRST_SEQUENCE,
  intercepted,
  line,
  readStats,
  SECRET,
  shard,
  times,
} from './fixtures.js';

const database = useDatabase();
let table;
beforeEach(async () => void (table = (await database.fresh()).clicks));

const lifetime = (from = table) => readStats(from).lifetime('sale');
const everyItem = async () => (await table.scan({})).items;
const items = async () => (await everyItem()).filter(({ code }) => code === 'sale');

test('writes the documented format', async () => {
  const time = Date.parse('2031-03-07T10:20:00Z');
  const next = shard(6, { first: 0x1234n, now: () => time });
  const clicks = [
    line({ time, id: 'a', referrer: 'https://news.example/a' }),
    line({ time, id: 'b', agent: agents.curl.text }),
  ];
  await table.put({ code: '#secret', period: '2031-03-07', ...SECRET });
  await deliver(table, [next(...clicks)], { now: () => time });
  const hex = (_, value) => (ArrayBuffer.isView(value) ? Buffer.from(value).toString('hex') : value);
  expect(JSON.parse(JSON.stringify(await items(), hex))).toEqual([
    {
      code: 'sale',
      period: 'e#2031-03-07#2',
      format: 3,
      revision: time,
      ttl: Date.parse('2032-04-11') / 1000,
      kept: SECRET.ttl,
      clicks: 1,
      // The number of rows. Then each column's name, width and length, with its texts and their places, or its bytes.
      rows: [
        '02',
        '01710004' + '01023431',
        '02636f0004' + '01025553',
        '0272650017' + '020c6e6577732e6578616d706c65066469726563740001',
        '026272000b' + '02064368726f6d65000001',
        '027379000c' + '020757696e646f7773000001',
        '026465000c' + '02076465736b746f70000001',
        '0276610009' + '010764656661756c74',
        '026f770005' + '0103616e6e',
        '0276690408' + '960210e400000000',
        '0269641326' + '243d14c529f54f37359296e64c238bae0a2658a9c58cc858f64d0d60b322aa5e41c5f11c06ef',
        '02626f0006' + '020001310001',
      ].join(''),
      version: 1e15,
      marks: { 'aHoXtC.6': `${time.toString(16).padStart(12, '0')}1234` },
    },
    { code: 'sale', period: 'm#2031-03', '07g': 1, at2: time },
  ]);
  expect((await everyItem()).map(({ code }) => code).toSorted()).toEqual([
    ...['#everyone', '#format', '#owner#ann', '#secret'],
    ...['sale', 'sale'],
  ]);
});

test('a batch costs two writes per link and day, a few at a time, and reads 100 items at once', async () => {
  const calls = { get: 0, getMany: 0, put: 0, update: 0 };
  let [open, most, keys] = [0, 0, 0];
  const counted = intercepted(table, (method, call, input) => {
    calls[method]++;
    if (method === 'getMany') keys += input.length;
    most = Math.max(most, ++open);
    return call().finally(() => open--);
  });
  const time = Date.parse('2031-04-01');
  await table.put({ code: '#format', period: '2', since: Date.now() - DAY, format1: false });
  const next = shard();
  const records = times(2000, (n) => next(line({ path: `/link${n % 50}`, time: n < 1000 ? time - 1 : time })));
  await deliver(counted, records);
  // The owner and everyone have an item for each day, each day gets a secret, and a new instance asks when format 1 ended.
  expect({ ...calls, keys }).toEqual({ get: 3, getMany: 2, keys: 104, put: 104, update: 102 });
  expect(most).toBe(32);
});

test('the latest click stays the latest when an earlier day gets a late one', async () => {
  const [next, time] = [shard(), Date.parse('2031-03-07T10:20:00Z')];
  for (const days of [0, 1, 40]) await deliver(table, [next(line({ time: time - days * DAY }))]);
  await deliver(table, [next(line({ time: time + 1, agent: agents.curl.text }))]);
  expect(await readStats(table).totals('sale')).toEqual({ clicks: 3, lastClickedAt: '2031-03-07T10:20:00.000Z' });
});

test('a backlog that is too large for one item is written in parts', async () => {
  const [next, day] = [shard(), Date.now() - (Date.now() % DAY)];
  const click = (n) =>
    line({ time: day + (n % 12) * 900_000, referrer: `https://${`${n}.example`.padStart(64, 'w')}/` });
  const records = times(1000, (n) => next(...times(4, (more) => click(4 * n + more))));
  await deliver(table, records);
  await deliver(table, records);
  expect([await lifetime(), (await readStats(table).owner('ann')).total_clicks]).toEqual([4000, 4000]);
});

test('a redelivery recovers from a crash between the day and the month', async () => {
  const records = [shard()(line(), line())];
  const crashing = intercepted(table, (method, call, input) =>
    method === 'update' && input.code === 'sale' ? Promise.reject(new Error('x')) : call(),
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
  expect((await items()).map((item) => item.period[0])).toEqual(['e']);
});

test('an item in a newer format is left alone, and the batch waits in the stream', async () => {
  const [next, time] = [shard(), Date.now()];
  await deliver(table, [next(line({ time }))]);
  await table.put({ ...(await items())[0], format: 4 });
  await expect(deliver(table, [next(line({ time }))])).rejects.toThrow('format 4');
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

  test('let many shards write one link at once', async () => {
    const shards = scale(16, 64);
    await Promise.all(times(shards, (number) => twice([shard(number)(line({ time }))])));
    expect(await lifetime()).toBe(shards);
  });

  test('come back with a restored table, so that reading the stream again is exact', async () => {
    const next = shard();
    const records = times(5, () => next(line({ time })));
    await deliver(table, records.slice(0, 2));
    const restored = (await database.fresh()).clicks;
    for (const item of await everyItem()) await restored.put(item);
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
