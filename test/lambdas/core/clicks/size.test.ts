import { expect, test } from '@jest/globals';
import { topNames } from '../../../../lambdas/core/clicks/breakdown.js';
import { mergeClicks } from '../../../../lambdas/core/clicks/merge.js';
import { seededRandom, zipfSampler } from '../../../../lib/capacity/random.js';
import { id } from '../../../support/link-id.js';
import { agents, DAY, FIRST_SEQUENCE, itemBytes, line, mergeInto, shard, times } from './fixtures.js';

const TTL_BYTES = itemBytes({ ttl: 1_930_608_000 });

test('one click makes an item under 1 KB, even with the longest code and referrer', () => {
  const click = line({ path: `/${'c'.repeat(64)}`, referrer: `https://${'r.'.repeat(120)}example/` });
  const [item] = mergeInto(new Map(), [shard()(click)]).values();
  expect(itemBytes(item) + TTL_BYTES).toBeLessThan(1024);
});

test('an item holds no address, user agent or more of a referrer than its host', () => {
  const click = line({ address: '203.0.113.77', agent: agents.iphone.text, referrer: 'https://a.example/jane?id=1' });
  const [item] = mergeInto(new Map(), [shard()(click)]).values();
  const text = JSON.stringify(item) + Buffer.from(item.visitors).toString('latin1');
  expect(text).toContain('a.example');
  expect(text).not.toMatch(/203\.0|Mozilla|jane/);
});

test('a million clicks from 50,000 referrers make no item over 32 KB, and the top ten are in order', () => {
  const [lanes, batchSize] = [2, 2000];
  const random = seededRandom(4);
  const pickRank = zipfSampler(50_000, random);
  // The longest names that are kept, and more countries than exist.
  const hosts = times(50_000, (n) => `${n}.example`.padStart(64, 'w'));
  const countries = times(676, (n) => String.fromCharCode(65 + (n % 26), 65 + n / 26));
  const names = times(50, (n) => `A browser or system ${n}`);
  const truth = new Uint32Array(hosts.length);
  const items = [];

  for (let batch = 0; batch < 1_000_000 / batchSize; batch++) {
    const position = { sequence: FIRST_SEQUENCE + BigInt(batch), arrival: 0 };
    const clicks = times(batchSize, (n) => {
      // Every twentieth click walks the whole list, so that each referrer is seen.
      const referrer = n % 20 ? pickRank() - 1 : (batch * batchSize + n) / 20;
      truth[referrer]++;
      const person = {
        visitor: (random() * 2 ** 32) >>> 0,
        referrers: hosts[referrer],
        countries: countries[n % 676],
        browsers: names[n % 50],
        systems: names[n % 20],
        devices: 'desktop',
      };
      return { position, click: { time: (random() * DAY) >>> 0, person } };
    });
    const lane = batch % lanes;
    const group = {
      link: id('sale'),
      date: '1970-01-01',
      lane,
      checkpointName: `stream.${batch % 8}`,
      clicks,
      end: position,
    };
    items[lane] = mergeClicks(items[lane], group);
  }

  expect(truth.includes(0)).toBe(false);
  for (const item of items) expect(itemBytes(item) + TTL_BYTES).toBeLessThan(32 * 1024);
  const ranked = hosts.map((host, n) => [host, truth[n]]).sort((a, b) => b[1] - a[1]);
  const lists = items.map((item) => item.referrers);
  const reported = topNames(lists, 1_000_000).slice(0, 10);
  expect(reported.map(([host]) => host)).toEqual(ranked.slice(0, 10).map(([host]) => host));
  reported.forEach(([, clicks], rank) => expect(ranked[rank][1] - clicks).toBeLessThan(10));
});

test('a link that 2,000 shards write to stays under 32 KB', () => {
  const items = new Map();
  for (let number = 0; number < 2000; number++) mergeInto(items, [shard(number)(line({ time: 0 }))]);
  expect([...items.values()].map((item) => Object.keys(item.marks).length)).toEqual([500, 500, 500, 500]);
  for (const item of items.values()) expect(itemBytes(item)).toBeLessThan(32 * 1024);
});
