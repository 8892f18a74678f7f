// Format 3 as released. Users keep these bytes for years, so never edit the literals.
import { hash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { decodeTally, encodeTally } from '../../../../lambdas/core/clicks/encoding.js';
import { encodeRows, Rows } from '../../../../lambdas/core/clicks/rows.js';
import { seededRandom } from '../../../../lib/tools/capacity/random.js';
import { agents, line, mergeInto, shard, times } from './fixtures.js';

const time = Date.parse('2031-03-07T10:20:00Z');
const toHex = (bytes) => Buffer.from(bytes).toString('hex');

test('a busy day, with full lists, pages and summaries, has the released bytes', () => {
  const random = seededRandom(2);
  const pick = (count) => Math.floor(random() * count);
  const shards = [0, 4].map((number) => shard(number, { now: () => time }));
  function click(batch) {
    const code = `link${pick(2) * pick(700)}`;
    return line({
      id: String(random()),
      time: time + (batch + pick(3)) * 300_001,
      path: `/${code}${pick(5) ? '' : '?_qr=1'}`,
      logData: `${code} ${['default', 'été', 'default\tLyon'][pick(3)]}`,
      // Too few visitors for deflated registers, whose bytes depend on the version of zlib.
      address: `192.0.2.${pick(200)}`,
      agent: Object.values(agents)[pick(4)].text,
      referrer: `https://site${pick(600)}.example/`,
      country: ['US', 'JP', 'DE'][pick(3)],
    });
  }
  const items = new Map();
  for (const [batch, size] of [1, 30, 900, 2, 900, 900, 60, 1].entries()) {
    mergeInto(items, [shards[batch % 2](...times(size, () => click(batch)))]);
  }
  const texts = [...items.values()].map(({ marks = {}, ...attributes }) => {
    if (attributes.tally) expect(toHex(encodeTally(decodeTally(attributes.tally)))).toBe(toHex(attributes.tally));
    const entries = Object.entries({ ...attributes, ...marks }).filter(([, value]) => value !== undefined);
    return entries.map(([name, value]) => `${name}=${ArrayBuffer.isView(value) ? toHex(value) : value}`).sort();
  });
  expect(hash('sha256', texts.sort().join('\n'))).toBe(
    'e73fb74d0b54a6f215893a5a2c1539ba7e7554a1c34161c1a8b3a79a0ba3bb90',
  );
});

test('the columns and lists that a later release adds are kept', () => {
  const next = shard();
  const items = mergeInto(new Map(), [next(...times(80, () => line({ time })))]);
  mergeInto(items, [next(line({ time }))]);
  const [day, summary] = ['', '#t'].map((end) => items.get(`sale e#2031-03-07#0${end}`));
  day.rows = encodeRows(new Rows(day.rows).list().map((row) => ({ ...row, la: 'fr', xy: Buffer.of(1, 2) })));
  const unknownLists = new Map([['la', [['de', 80, 0]]]]);
  summary.tally = encodeTally({ ...decodeTally(summary.tally), unknownLists });

  for (const count of [80, 1]) mergeInto(items, [next(...times(count, () => line({ time })))]);
  const page = [...items.values()].findLast(({ code, lane }) => code === 'sale' && lane === 0);
  const rows = new Rows(page.rows).list().map(({ la, xy }) => [la, toHex(xy)]);
  expect(rows).toEqual([['fr', '0102'], ...times(80, () => ['', '0000'])]);
  expect(decodeTally(items.get('sale e#2031-03-07#0#t').tally)).toMatchObject({ clicks: 161, unknownLists });
});
