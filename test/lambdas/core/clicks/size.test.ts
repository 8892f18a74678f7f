import { expect, test } from '@jest/globals';
import { decodeTally } from '../../../../lambdas/core/clicks/encoding.js';
import { Rows } from '../../../../lambdas/core/clicks/rows.js';
import { mergeTallies, tallyRows } from '../../../../lambdas/core/clicks/tally.js';
import { seededRandom, zipfSampler } from '../../../../lib/tools/capacity/random.js';
import { scale } from '../../../support/scale.js';
import { agents, DAY, itemBytes, line, mergeInto, shard, times } from './fixtures.js';

const onlyLinks = (scope) => scope[0] !== '#';

test('one click makes an item under 1 KB, even with the longest code and referrer', () => {
  const click = line({ path: `/${'c'.repeat(64)}`, referrer: `https://${'r.'.repeat(120)}example/` });
  for (const item of mergeInto(new Map(), [shard()(click)]).values()) expect(itemBytes(item)).toBeLessThan(1024);
});

test("however busy a link's day has been, one more click writes under 2 KB", () => {
  const items = new Map();
  const shards = [0, 4, 8, 12].map((number) => shard(number));
  for (let n = 0; n < 1000; n++) {
    const click = line({
      time: (n * DAY) / 1000,
      address: `10.0.${n >> 8}.${n & 255}`,
      referrer: `https://site${n}.example/`,
    });
    mergeInto(items, [shards[n % 4](click)], onlyLinks);
    expect(itemBytes(items.get('sale e#1970-01-01#0'))).toBeLessThanOrEqual(2048);
  }
});

test('an item holds no address, user agent or more of a referrer than its host', () => {
  const click = line({ address: '203.0.113.77', agent: agents.iphone.text, referrer: 'https://a.example/jane?id=1' });
  for (const item of mergeInto(new Map(), [shard()(click)]).values()) {
    const text = JSON.stringify(item) + Buffer.from(item.rows).toString('latin1');
    expect(text).toContain('a.example');
    expect(text).not.toMatch(/203\.0|Mozilla|jane/);
  }
});

test('a day of clicks from 4,000 referrers make no summary over 32 KB, and the top ten are in order', () => {
  const [size, step] = scale([500, 5], [2000, 20]);
  const random = seededRandom(4);
  const pickRank = zipfSampler(4000, random);
  // The longest names that are kept, and more countries than exist.
  const hosts = times(4000, (n) => `${n}.example`.padStart(64, 'w'));
  const countries = times(676, (n) => String.fromCharCode(65 + (n % 26), 65 + n / 26));
  const truth = new Uint32Array(hosts.length);
  const items = new Map();
  const shards = times(2, (number) => shard(number));

  for (let batch = 0; batch < 40; batch++) {
    const lines = times(size, (n) => {
      // Every so often a click walks the whole list, so that each referrer is seen.
      const referrer = n % step ? pickRank() - 1 : (batch * size + n) / step;
      truth[referrer]++;
      const address = `10.${batch}.${n >> 8}.${n & 255}`;
      const time = Math.floor(((batch + random()) * DAY) / 40);
      return line({
        time,
        address,
        id: '',
        referrer: `https://${hosts[referrer]}/`,
        country: countries[(batch * size + n) % 676],
      });
    });
    mergeInto(items, [shards[batch % 2](...lines)], onlyLinks);
  }

  expect(truth.includes(0)).toBe(false);
  const all = [...items.values()];
  for (const item of all.filter(({ tally }) => tally)) expect(itemBytes(item)).toBeLessThan(32 * 1024);
  const toTally = ({ tally, rows }) =>
    tally ? decodeTally(tally) : tallyRows(new Rows(rows), new Rows(rows).select());
  const day = mergeTallies(all.filter(({ period }) => period[0] === 'e').map(toTally));
  const ranked = hosts.map((host, n) => [host, truth[n]]).sort((a, b) => b[1] - a[1]);
  const reported = day.lists.referrer.toSorted((a, b) => b[1] - a[1]).slice(0, 10);
  expect(reported.map(([host]) => host)).toEqual(ranked.slice(0, 10).map(([host]) => host));
  reported.forEach(([, clicks], rank) => expect(ranked[rank][1] - clicks).toBeLessThan(10));
});

test("the longest ids leave a rollup's items far below DynamoDB's limit", () => {
  const items = new Map();
  const next = shard();
  for (let batch = 0; batch < 3; batch++) {
    const click = (n) => line({ time: 0, path: `/${'𠀀'.repeat(59)}${batch}${n}` });
    mergeInto(
      items,
      times(600, (n) => next(click(n))),
      (scope) => scope === '#everyone',
    );
  }
  expect(Math.max(...Array.from(items.values(), itemBytes))).toBeLessThan(200 * 1024);
  // The day, its summary, its quarter hour and two pages.
  expect(items.size).toBe(5);
});

test('a link that 2,000 shards write to stays under 32 KB', () => {
  const items = new Map();
  for (let number = 0; number < 2000; number++) mergeInto(items, [shard(number)(line({ time: 0 }))], onlyLinks);
  const days = [...items.values()].filter(({ marks }) => marks);
  expect(days.map((item) => Object.keys(item.marks).length)).toEqual([500, 500, 500, 500]);
  for (const item of items.values()) expect(itemBytes(item)).toBeLessThan(32 * 1024);
});
