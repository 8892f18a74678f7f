// Format 2 as released. Users keep these bytes for years, so never edit the literals.
import { hash } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { decodeTallies, encodeTallies } from '../../../../lambdas/core/clicks/encoding.js';
import { Sketch } from '../../../../lambdas/core/clicks/sketch.js';
import { seededRandom } from '../../../../lib/tools/capacity/random.js';
import { agents, line, mergeInto, shard, times } from './fixtures.js';

const time = Date.parse('2031-03-07T10:20:00Z');
const toHex = (bytes) => Buffer.from(bytes).toString('hex');

test("a link's, an owner's and everyone's day have the released bytes", () => {
  const next = shard(0, { now: () => time });
  const items = mergeInto(new Map(), [
    next(line({ time, referrer: 'https://news.example/', logData: 'sale été' })),
    next(line({ time, path: '/sale?_qr=1', address: '2001:db8:0:1::7', agent: agents.iphone.text, country: 'JP' })),
    next(line({ time, path: '/jobs', address: '::ffff:192.0.2.1', agent: `${agents.firefox.text} é` })),
    next(line({ time: time + 900_000, agent: agents.curl.text })),
  ]);
  const stored = [...items.values()].map(({ code, names, tallies }) => [code, [names, toHex(tallies)]]);
  expect(Object.fromEntries(stored)).toEqual({
    '#everyone': [
      '\tUS\tJP\tnews.example\tdirect\tChrome\tSafari\tFirefox\tWindows\tiOS\tLinux\tdesktop\tmobile\tété\tdefault\tsale\tjobs',
      '290300010d0088df25c1f7f71cb36e57d435020104020202030204040305020602070203080209020a02020b040c02020d020e04020f0410022a000100010000000000000000',
    ],
    '#owner#ann': [
      '\tUS\tJP\tnews.example\tdirect\tChrome\tSafari\tFirefox\tWindows\tiOS\tLinux\tdesktop\tmobile\tété\tdefault\tsale\tjobs',
      '290300010d0060283e4f7bf706742cb8063a020104020202030204040305020602070203080209020a02020b040c02020d020e04020f0410022a000100010000000000000000',
    ],
    sale: [
      '\tUS\tJP\tnews.example\tdirect\tChrome\tSafari\tWindows\tiOS\tdesktop\tmobile\tété\tdefault',
      '290200010900960210e42581542e02010202020203020402020502060202070208020209020a02020b020c02002a000100010000000000000000',
    ],
    jobs: ['\tUS\tdirect\tFirefox\tLinux\tdesktop\tdefault', '2901000005001f79a5d701020304050600'],
  });
});

test('a busy day, with full lists and compactions, has the released bytes', () => {
  const random = seededRandom(2);
  const pick = (count) => Math.floor(random() * count);
  const shards = [0, 4].map((number) => shard(number, { now: () => time }));
  const click = (batch) =>
    line({
      time: time + (batch + pick(3)) * 300_000,
      path: `/link${pick(2) * pick(700)}${pick(5) ? '' : '?_qr=1'}`,
      // Too few visitors for deflated registers, whose bytes depend on the version of zlib.
      address: `192.0.2.${pick(200)}`,
      agent: Object.values(agents)[pick(4)].text,
      referrer: `https://site${pick(600)}.example/`,
      country: ['US', 'JP', 'DE'][pick(3)],
    });
  const items = new Map();
  for (const [batch, size] of [1, 30, 900, 2, 900, 900, 60, 1].entries()) {
    mergeInto(items, [shards[batch % 2](...times(size, () => click(batch)))]);
  }
  const texts = [...items.values()].map((item) => {
    expect(toHex(encodeTallies(decodeTallies(item)).tallies)).toBe(toHex(item.tallies));
    const { marks = {}, ...attributes } = item;
    const entries = Object.entries({ ...attributes, ...marks });
    return entries.map(([name, value]) => `${name}=${ArrayBuffer.isView(value) ? toHex(value) : value}`).sort();
  });
  expect(hash('sha256', texts.sort().join('\n'))).toBe(
    'f8748d6314faa24eb64c070e02629cfa24276f8cda8ace0f0531efa8d3fadfee',
  );
});

test('many visitors have the released registers', () => {
  const [first, second, random] = [new Sketch(), new Sketch(), seededRandom(3)];
  for (let n = 0; n < 6000; n++) (n % 3 ? first : second).add(Math.floor(random() * 2 ** 32));
  const stored = first.merge(second.toBytes()).toBytes();
  expect([stored[0], hash('sha256', inflateRawSync(stored.subarray(1))), first.estimate()]).toEqual([
    1,
    '8d5165175401ef393596321389118ab2aef73deff8b7769eade837788fc0bd35',
    6010,
  ]);
});
