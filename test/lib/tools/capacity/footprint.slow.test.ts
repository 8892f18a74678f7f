import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { describeBatch } from '../../../../lambdas/aggregate/events.js';
import { attributeClicks } from '../../../../lambdas/aggregate/attribution.js';
import { parseBatch } from '../../../../lambdas/core/clicks/batch.js';
import { encodeTally } from '../../../../lambdas/core/clicks/encoding.js';
import { Rows } from '../../../../lambdas/core/clicks/rows.js';
import { tallyRows } from '../../../../lambdas/core/clicks/tally.js';
import { estimateCounting, ITEM_OVERHEAD } from '../../../../lib/tools/capacity/counting.js';
import { measured } from '../../../../lib/tools/capacity/footprint.js';
import { seededRandom, zipfSampler } from '../../../../lib/tools/capacity/random.js';
import {
  agents,
  DAY,
  deliver,
  itemBytes,
  line,
  mergeInto,
  SALT,
  shard,
  times,
} from '../../../lambdas/core/clicks/fixtures.js';
import { linkServices } from '../../../lambdas/core/links/fixture.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();
const expectNear = (real, modelled, within = 0.1) => {
  expect(real).toBeGreaterThan(modelled * (1 - within));
  expect(real).toBeLessThan(modelled * (1 + within));
};

test('a link, a log line, a day and a month are as large as the model says', async () => {
  const draft = { url: 'https://example.com/'.padEnd(100, 'x'), owner: 'marketing' };
  const actor = { owner: 'marketing', keyId: '0123456789abcdef' };
  const { link } = await (
    await linkServices(database)
  )
    .instance()
    .create({ actor, chargeAndScreen: async () => undefined, validate: async () => draft });
  expectNear(itemBytes(link), measured.linkBytes);

  const click = line({
    path: `/${link.code}`,
    referrer: 'https://news.example/',
    id: 'x'.repeat(56),
    logData: `${link.code} default`,
  });
  expectNear(click.length, measured.logLineBytes);

  const { clicks } = await database.fresh();
  await deliver(clicks, [shard()(click)]);
  const [day, month] = (await clicks.scan({})).items.filter(({ code }) => code === link.code);
  expectNear(itemBytes({ ...day, rows: '' }), measured.dayItemBytes + measured.checkpointBytes);
  expectNear(itemBytes(month), measured.monthItemBytes);
});

/** A function that makes a line at a time. Its link is `aB3dE5g`, or one of 100 million. */
function clickMaker(manyLinks) {
  const random = seededRandom(1);
  const [referrer, country, agent, link, city] = [5000, 100, 3, 1e8, 20].map((values) => zipfSampler(values, random));
  let index = 0;
  return (time) =>
    line({
      time: Date.UTC(2031, 0, 1) + time,
      logData: `${manyLinks ? link().toString(36).padStart(7, 'x') : 'aB3dE5g'} default\tCity ${100 + city()}`,
      address: `10.${++index >> 16}.${(index >> 8) & 255}.${index & 255}`,
      agent: Object.values(agents)[agent() - 1].text,
      referrer: random() < 0.5 ? '' : `https://site${referrer()}.example/`,
      country: ((rank) => String.fromCharCode(65 + (rank % 26), 65 + rank / 26))(country()),
    });
}

const isScope = (isRollup) => (scope) => scope === (isRollup ? '#everyone' : 'aB3dE5g');

const measureRows = (rows) => rows.length;
const measureTally = (rows) => encodeTally(tallyRows(new Rows(rows), new Rows(rows).select())).length;

test.each([
  ...measured.rowBytes.map((point) => ['the rows', ...point, measureRows]),
  ...measured.tallyBytes.map((point) => ['a tally', ...point, measureTally]),
])("%s of %i clicks: about %i bytes, or a rollup's %i", (_, count, link, rollup, measure) => {
  const real = [false, true].map((isRollup) => {
    const click = clickMaker(isRollup);
    const sizes = times(Math.ceil(200 / count), () => {
      const [item] = mergeInto(new Map(), [shard()(...times(count, () => click(0)))], isScope(isRollup)).values();
      return measure(item.rows);
    });
    return sizes.reduce((sum, size) => sum + size) / sizes.length;
  });
  real.forEach((size, index) => expectNear(size, [link, rollup][index]));
});

test.each([
  [false, 5],
  [false, 400],
  [false, 4000],
  [false, 40_000],
  [true, 4000],
  [true, 40_000],
])('a day (of a rollup: %s) with %i clicks is written and stored as the model says', (isRollup, count) => {
  const [click, random, next] = [clickMaker(isRollup), seededRandom(2), shard()];
  const windows = [];
  for (const time of times(count, () => random() * DAY)) (windows[Math.floor(time / 30_000)] ??= []).push(time);
  const batches = windows.filter(Boolean);
  let writes = 0;
  const items = new Map();
  items.set = (key, item) => {
    writes += Math.ceil(itemBytes(item) / 1024);
    return Map.prototype.set.call(items, key, item);
  };
  for (const batch of batches) mergeInto(items, [next(...batch.map(click))], isScope(isRollup));

  const model = estimateCounting({ isRollup, clicks: count / 86_400, batches: batches.length / 86_400 }, 1, 1);
  const stored = [...items.values()].reduce((sum, item) => sum + itemBytes(item) + ITEM_OVERHEAD, 0);
  expectNear(writes, model.writes * 86_400, 0.2);
  expectNear(stored, model.bytesPerDay + model.pageBytesPerDay, 0.2);
});

test('a click is as large in a webhook and in the export as the model says', () => {
  const [click, count] = [clickMaker(true), 5000];
  const batch = parseBatch([shard()(...times(count, (index) => click(index * 6)))], SALT);
  const links = { get: () => ({ owner: 'marketing' }) };
  const clicks = attributeClicks(batch.clicks, links);
  const events = describeBatch({ ...batch, firstSequence: '1', clicks, links }).listEvents();
  const lines = events.map((event) => `${JSON.stringify(event)}\n`).join('');
  expectNear(lines.length / count, measured.clickEventBytes);
  expectNear(gzipSync(lines).length / count, measured.exportedClickBytes);
});
