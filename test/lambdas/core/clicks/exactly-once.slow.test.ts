import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { seededRandom } from '../../../../lib/tools/capacity/random.js';
import { useDatabase } from '../../../support/database.js';
import { queryExport } from '../../../support/duckdb.js';
import { removeFolder, scratchFolder } from '../../../support/folders.js';
import { agents, DAY, deliver, intercepted, line, readStats, shard, times } from './fixtures.js';
import { expectList, expectRecount } from './recount.js';

const database = useDatabase();

/** Three of them share a lane. */
const SHARDS = [0, 4, 8, 1];
const QUARTER = 900_000;
const today = Math.floor(Date.now() / DAY) * DAY;
const toDate = (time) => new Date(time).toISOString().slice(0, 10);

/** `b` changes hands in the middle of the busiest day. */
const HANDOVER = today - 1.5 * DAY;
const LINKS = [
  { code: 'a', owner: 'ann' },
  { code: 'b', owner: 'bob', handovers: [{ owner: 'ann', until: HANDOVER }] },
  { code: 'c', owner: 'bob' },
];
const ownerOf = ({ code, time }) => (code === 'a' || (code === 'b' && time < HANDOVER) ? 'ann' : 'bob');

const many = (element, minLength, maxLength) => fc.array(element, { minLength, maxLength, size: 'max' });

const delivery = fc.record({
  size: fc.integer({ min: 1, max: 4 }),
  // How far behind its checkpoint the shard is read again.
  rewind: fc.constantFrom(0, 0, 1, 5),
  // The share of the invocation's calls that go wrong.
  faultRate: fc.constantFrom(0, 0.02, 0.1, 0.3),
});

const zone = fc.oneof(
  fc.constantFrom('Asia/Kolkata', 'Asia/Kathmandu', 'Pacific/Chatham', 'Pacific/Kiritimati', 'America/St_Johns', 'UTC'),
  fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
);

const some = (...values) => fc.subarray(values, { minLength: 1, maxLength: 2 });

const filters = fc
  .record(
    {
      country: some('US', 'JP', 'DE', 'FR'),
      city: some('São Paulo', 'Paris', 'unknown'),
      referrer: some('direct', 'news.example', '__proto__'),
      browser: some('Chrome', 'Safari', 'unknown'),
      system: some('Windows', 'iOS', 'Linux'),
      device: some('desktop', 'mobile'),
      variant: some('default', 'ios', 'été 50%'),
      qr: some('true', 'false'),
    },
    { requiredKeys: [] },
  )
  .chain((all) =>
    fc.subarray(Object.entries(all), { maxLength: Math.min(3, Object.keys(all).length) }).map(Object.fromEntries),
  );

const range = fc
  .record({ filters, tz: zone, last: fc.nat(3), length: fc.constantFrom(1, 1, 2, 3, 40) })
  .map(({ filters, tz, last, length }) => ({
    filters,
    tz,
    from: toDate(today - (last + length - 1) * DAY),
    to: toDate(today - last * DAY),
    interval: length < 3 ? 'hour' : 'day',
  }));

const scenario = fc.record({
  seed: fc.nat(),
  quarters: many(fc.nat(95), 6, 12),
  shards: many(
    fc.record({ recordSizes: many(fc.constantFrom(1, 1, 3, 40, 80), 12, 24), deliveries: many(delivery, 1, 8) }),
    SHARDS.length,
    SHARDS.length,
  ),
  ranges: many(range, 8, 8),
});

function makeClick(random, quarters) {
  const pick = (...values) => values[Math.floor(random() * values.length)];
  return {
    id: String(random()),
    code: pick('a', 'a', 'a', 'b', 'b', 'c'),
    // Days are in no order within a shard, so some clicks arrive long after their day was last written.
    time: today - pick(2, 2, 2, 2, 2, 2, 2, 1, 3, 35) * DAY + Math.floor((pick(...quarters) + random()) * QUARTER),
    // Few enough for the count of visitors to be exact.
    address: `192.0.2.${Math.floor(random() * 42)}`,
    agent: pick(...Object.values(agents)),
    host: pick('direct', 'news.example', 'constructor', '__proto__', `site${Math.floor(random() * 40)}.example`),
    country: pick('US', 'JP', 'DE'),
    city: pick('São Paulo', 'Paris', undefined),
    variant: pick('default', 'ios', 'été 50%'),
    qr: pick(false, false, true),
  };
}

const toLine = ({ code, agent, host, variant, city, qr, ...fields }) =>
  line({
    ...fields,
    path: `/${code}${qr ? '?_qr=1' : ''}`,
    logData: `${code} ${variant}${city ? `\t${encodeURIComponent(city)}` : ''}`,
    agent: agent.text,
    referrer: host === 'direct' ? '' : `https://${host}/`,
  });

/** `retried` is a write that succeeded and that the SDK sent again. */
const FAULTS = ['before', 'after', 'retried', 'retried', 'crash'];

function faulty(table, rate, random, calls) {
  let crashed = false;
  async function run(call) {
    const fault = random() < rate && FAULTS[Math.floor(random() * FAULTS.length)];
    crashed ||= fault === 'crash';
    if (crashed || fault === 'before') throw new Error('injected');
    const result = await call();
    if (fault === 'after') throw new Error('injected');
    return fault === 'retried' ? call() : result;
  }
  return intercepted(table, (_, call) => calls[calls.push(run(call)) - 1]);
}

/** Lambda's part for one shard: the checkpoint moves only when an invocation succeeds. */
async function consume({ clicks: table, links, exported }, number, { records, deliveries }, random) {
  const next = shard(number);
  const stream = records.map((clicks) => next(...clicks.map(toLine)));
  const calls = [];
  for (let checkpoint = 0, turn = 0; checkpoint < stream.length; turn++) {
    const { size, rewind, faultRate } = deliveries[turn] ?? { size: 2, rewind: 0, faultRate: 0 };
    const start = Math.max(0, checkpoint - rewind);
    try {
      const batch = stream.slice(start, start + size);
      exported.push(...(await deliver(faulty(table, faultRate, random, calls), batch, { links })).listEvents());
      checkpoint = Math.max(checkpoint, start + size);
    } catch (error) {
      if (error.message !== 'injected') throw error;
    }
  }
  await Promise.allSettled(calls);
}

async function expectExact(table, clicks, ranges) {
  const stats = readStats(table);
  const only = (matches) => clicks.filter(matches);
  for (const { code } of LINKS) {
    const people = only((click) => click.code === code && click.agent.is !== 'bot').map(({ time }) => time);
    const lastClickedAt = people.length > 0 ? new Date(Math.max(...people)).toISOString() : null;
    expect(await stats.totals(code)).toEqual({ clicks: people.length, lastClickedAt });
  }
  const owned = clicks.map((click) => ({ ...click, owner: ownerOf(click) }));
  const subjects = [
    ...LINKS.map(({ code }) => [[code], (query) => stats.link(code, query), (click) => click.code === code]),
    ...['ann', 'bob'].map((owner) => [
      { owner },
      (query) => stats.owner(owner, query),
      (click) => click.owner === owner,
    ]),
    [{ owner: undefined }, (query) => stats.owner(undefined, query), () => true],
    [['a', 'c'], (query) => stats.links(['a', 'c'], query), ({ code }) => code !== 'b'],
  ];
  for (const [turn, { filters, ...query }] of [{ from: toDate(today - 40 * DAY) }, ...ranges].entries()) {
    for (const [at, [whose, report, isIn]] of subjects.entries()) {
      const sent = owned.filter(isIn);
      expectRecount(await report(query), sent);
      // Every subject is listed whole, and then they take turns.
      if (filters && (turn + at) % 2) continue;
      if (filters) expectRecount(await report({ ...query, ...filters }), sent, filters);
      const list = await stats.list(whose, { ...query, ...filters }, filters ? 97 : 397);
      expectList(list, sent, filters);
      expect(list.complete_from).toBeNull();
    }
  }
}

/** The export has some clicks several times, as redeliveries left them. */
async function expectSameInExport(table, events, ranges) {
  const folder = await scratchFolder();
  try {
    mkdirSync(`${folder}/day=all`);
    writeFileSync(
      `${folder}/day=all/clicks.jsonl.gz`,
      gzipSync(events.map((event) => JSON.stringify(event)).join('\n')),
    );
    for (const { filters, ...query } of ranges) {
      const asked = { ...query, ...filters };
      const [report, list] = [
        await readStats(table).owner('ann', asked),
        await readStats(table).list({ owner: 'ann' }, asked),
      ];
      const [start, end] = [list.start, list.end].map((time) => new Date(time).toISOString());
      const tests = Object.entries(filters).map(
        ([name, values]) => ` AND "${name}"::TEXT IN ('${values.join("', '")}')`,
      );
      const rows = await queryExport(
        folder,
        `SELECT referrer, count(DISTINCT id)::INT AS clicks, list(DISTINCT id) AS ids FROM shortlink.clicks
        WHERE owner = 'ann' AND NOT bot AND "at" >= '${start}' AND "at" < '${end}' ${tests.join('')}
        GROUP BY 1 ORDER BY 2 DESC, 1`,
      );
      expect(rows.map(({ referrer, clicks }) => ({ referrer, clicks }))).toEqual(report.top_referrers);
      expect(rows.flatMap(({ ids }) => ids).sort()).toEqual(list.clicks.map(({ id }) => id).sort());
    }
  } finally {
    await removeFolder(folder);
  }
}

const exactWith = (change, inspect = () => {}) =>
  fc.asyncProperty(scenario, async ({ seed, quarters, shards, ranges }) => {
    const random = seededRandom(seed);
    const { clicks, links } = await database.fresh();
    for (const link of LINKS) await links.put(link);
    const plans = shards.map(({ recordSizes, deliveries }) => ({
      records: recordSizes.map((size) => times(size, () => makeClick(random, quarters))),
      deliveries,
    }));
    const tables = { clicks: change(clicks), links, exported: [] };
    await Promise.all(plans.map((plan, at) => consume(tables, SHARDS[at], plan, seededRandom(seed + at))));
    const sent = plans.flatMap(({ records }) => records.flat());
    await expectExact(clicks, sent, ranges);
    await inspect(clicks, { sent, ranges, random, exported: tables.exported });
  });

const runs = { seed: 4, numRuns: 6, endOnFailure: true };

test('every figure is exact in any range and zone, through redelivery, failed writes, crashes and late clicks', async () => {
  const seen = new Set();
  async function inspect(table, { sent, ranges, random, exported }) {
    await expectSameInExport(table, exported, ranges);
    const { items } = await table.scan({
      ProjectionExpression: 'code, #p',
      ExpressionAttributeNames: { '#p': 'period' },
    });
    const keys = items.map(({ code, period }) => `${code} ${period}`);
    for (const key of keys.filter((each) => / e#[^#]+#\d$/.test(each))) {
      seen.add(`${keys.includes(`${key}#t`) ? 'busy' : 'quiet'} ${/^#(\w+)/.exec(key)?.[1] ?? 'link'}`);
    }

    // Two erasures run side by side, and each is stopped and repeated until it finishes.
    const calls = [];
    async function erase(code, rate = 0.1) {
      const failure = await readStats(faulty(table, rate, random, calls))
        .erase(code)
        .catch((error) => error);
      if (failure && failure.message !== 'injected') throw failure;
      if (failure) await erase(code, rate / 2);
    }
    await Promise.all([erase('b'), erase('c')]);
    await Promise.allSettled(calls);
    await expectExact(
      table,
      sent.filter(({ code }) => code === 'a'),
      [],
    );
  }
  await fc.assert(
    exactWith((table) => table, inspect),
    runs,
  );
  // Every busy day began as a quiet one.
  expect(seen).toEqual(new Set(['link', 'owner', 'everyone'].flatMap((scope) => [`quiet ${scope}`, `busy ${scope}`])));
}, 240_000);

/** A table whose items are changed as they are read. */
const misread = (change) => (table) =>
  intercepted(table, async (method, call) => {
    const result = await call();
    return method === 'getMany' ? result.map(change) : method === 'get' && result ? change(result) : result;
  });

test.each([
  ['the checkpoints', misread((item) => (item.marks ? { ...item, marks: {} } : item))],
  [
    'the version check',
    (table) => intercepted(table, (method, call, item) => (method === 'put' ? table.put(item) : call())),
  ],
  [
    'the note of what has been sealed',
    (table) =>
      intercepted(misread((item) => (item.upto ? { ...item, upto: 0 } : item))(table), (method, call, item) =>
        method === 'put' && item.upto ? table.put(item) : call(),
      ),
  ],
])('the same scenarios go wrong without %s', async (_, change) => {
  const { errorInstance } = await fc.check(exactWith(change), runs);
  expect(errorInstance.matcherResult.pass).toBe(false);
});
