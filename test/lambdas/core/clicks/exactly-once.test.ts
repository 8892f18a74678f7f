import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ClickStats } from '../../../../lambdas/core/clicks/stats.js';
import { useDatabase } from '../../../support/database.js';
import { id } from '../../../support/link-id.js';
import { agents, DAY, deliver, intercepted, line, shard, times } from './fixtures.js';

const database = useDatabase();

const SHARDS = 8;
const CODES = ['a', 'b'];
const HOUR = 3_600_000;
const today = Math.floor(Date.now() / DAY) * DAY;
const iso = (time) => new Date(time).toISOString();

const click = fc.record({
  code: fc.constantFrom(...CODES),
  // Days are in no order within a shard, so some clicks arrive long after their day was last written.
  time: fc.tuple(fc.constantFrom(1, 1, 2, 35), fc.nat(DAY - 1)).map(([age, time]) => today - age * DAY + time),
  address: fc.nat(9).map((n) => `192.0.2.${n}`),
  agent: fc.constantFrom(...Object.values(agents)),
  host: fc.constantFrom('direct', 'news.example', 'constructor', '__proto__'),
  country: fc.constantFrom('US', 'JP', 'DE'),
});

const many = (element, maxLength) => fc.array(element, { minLength: 1, maxLength, size: 'max' });

const delivery = fc.record({
  size: fc.integer({ min: 1, max: 6 }),
  // How far behind its checkpoint the shard is read again.
  rewind: fc.constantFrom(0, 0, 1, 5),
  // What becomes of the invocation's calls, in turn. `retried` is a write that succeeded and that the SDK sent again.
  faults: many(fc.constantFrom(...times(8, () => 'none'), 'before', 'after', 'retried', 'crash'), 12),
});

const scenario = fc.array(fc.record({ records: many(many(click, 3), 10), deliveries: many(delivery, 5) }), {
  minLength: SHARDS,
  maxLength: SHARDS,
});

function faulty(table, faults, calls) {
  const script = [...faults];
  let crashed = false;
  async function run(call) {
    const fault = script.shift();
    crashed ||= fault === 'crash';
    if (crashed || fault === 'before') throw new Error('injected');
    const result = await call();
    if (fault === 'after') throw new Error('injected');
    return fault === 'retried' ? call() : result;
  }
  return intercepted(table, (_, call) => calls[calls.push(run(call)) - 1]);
}

/** Lambda's part for one shard: the checkpoint moves only when an invocation succeeds. */
async function consume(table, number, { records, deliveries }) {
  const next = shard(number);
  const toLine = ({ code, agent, host, ...fields }) =>
    line({ ...fields, path: `/${code}`, agent: agent.text, referrer: host === 'direct' ? '' : `https://${host}/` });
  const stream = records.map((clicks) => next(...clicks.map(toLine)));
  const calls = [];
  for (let checkpoint = 0, turn = 0; checkpoint < stream.length; turn++) {
    const { size, rewind, faults } = deliveries[turn] ?? { size: 4, rewind: 0, faults: [] };
    const start = Math.max(0, checkpoint - rewind);
    try {
      await deliver(faulty(table, faults, calls), stream.slice(start, start + size));
      checkpoint = Math.max(checkpoint, start + size);
    } catch (error) {
      if (error.message !== 'injected') throw error;
    }
  }
  await Promise.allSettled(calls);
}

function counts(values) {
  const found = new Map();
  for (const value of values) found.set(value, (found.get(value) ?? 0) + 1);
  return found;
}

const listed = (rows, name) => new Map(rows.filter((row) => row.clicks).map((row) => [row[name], row.clicks]));

async function expectExact(table, code, clicks) {
  const people = clicks.filter(({ agent }) => agent.is !== 'bot');
  const stats = new ClickStats(table);
  const report = await stats.summarise(id(code), { from: iso(today - 40 * DAY).slice(0, 10) });
  const { by_hour } = await stats.summarise(id(code), { interval: 'hour' });
  const recent = people.filter(({ time }) => time > today - 20 * DAY);

  expect(report.total_clicks).toBe(people.length);
  expect(report.breakdown_total).toBe(people.length);
  expect(await stats.sumLifetime(id(code))).toBe(people.length);
  expect(report.bot_clicks).toBe(clicks.length - people.length);
  expect(report.unique_visitors).toBe(new Set(people.map(({ address, agent }) => address + agent.text)).size);
  expect(listed(report.by_day, 'date')).toEqual(counts(people.map(({ time }) => iso(time).slice(0, 10))));
  expect(listed(by_hour, 'hour')).toEqual(counts(recent.map(({ time }) => iso(time - (time % HOUR)))));
  expect(listed(report.top_countries, 'country')).toEqual(counts(people.map(({ country }) => country)));
  expect(listed(report.top_referrers, 'referrer')).toEqual(counts(people.map(({ host }) => host)));
  for (const name of ['browser', 'system', 'device']) {
    expect(listed(report[`top_${name}s`], name)).toEqual(counts(people.map(({ agent }) => agent.is[name])));
  }
}

const exactWith = (change) =>
  fc.asyncProperty(scenario, async (shards) => {
    const table = change((await database.fresh()).clicks);
    await Promise.all(shards.map((plan, number) => consume(table, number, plan)));
    const clicks = shards.flatMap(({ records }) => records.flat());
    for (const code of CODES) {
      const own = clicks.filter((each) => each.code === code);
      await expectExact(table, code, own);
    }
  });

const runs = { seed: 4, numRuns: 12, endOnFailure: true };

test('every dimension is exact through redelivery, failed writes, crashes and late clicks', async () => {
  await fc.assert(
    exactWith((table) => table),
    runs,
  );
}, 180_000);

test('the same scenarios go wrong without the checkpoints', async () => {
  const forgetful = (table) =>
    intercepted(table, async (method, call) => {
      const result = await call();
      return method === 'get' && result ? { ...result, marks: {} } : result;
    });
  const { errorInstance } = await fc.check(exactWith(forgetful), runs);
  expect(errorInstance.matcherResult.actual).toBeGreaterThan(errorInstance.matcherResult.expected);
});

test('the same scenarios go wrong without the version check', async () => {
  const careless = (table) => intercepted(table, (method, call, item) => (method === 'put' ? table.put(item) : call()));
  const { errorInstance } = await fc.check(exactWith(careless), runs);
  expect(errorInstance.matcherResult.pass).toBe(false);
});
