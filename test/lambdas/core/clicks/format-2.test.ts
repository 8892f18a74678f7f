// Format 2 as released. Users keep these bytes for years, so never edit the literals.
import { hash } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { decodeFormat2 } from '../../../../lambdas/core/clicks/format-2.js';
import { Sketch } from '../../../../lambdas/core/clicks/sketch.js';
import { ifUnchanged } from '../../../../lambdas/core/platform/table.js';
import { seededRandom } from '../../../../lib/tools/capacity/random.js';
import { useDatabase } from '../../../support/database.js';
import { agents, deliver, intercepted, line, readStats, shard, times } from './fixtures.js';
import { expectRecount } from './recount.js';

const database = useDatabase();
const hex = (text) => Buffer.from(text, 'hex');
const toHost = (n) => `${String(n).padStart(50, 'w')}.example`;
const expand = (names) => names.replace(/<(\d+)>/g, (_, n) => toHost(n));

/** A link's day item after the first 14 clicks, which fill it. */
const FULL = {
  code: 'sale',
  period: 'e#2031-03-07#0',
  names: expand('\tUS\t<0>\t<2>\t<4>\t<8>\t<10>\tChrome\tWindows\tdesktop\tdefault\t<1>\t<3>\t<5>\t<7>\t<9>\t<11>'),
  tallies: hex(
    '500601001900d427fb1ce554d2d8f4786e3a2ce4e975960210e43293931c01010c050204030204020502060201070c01080c01090c010a0c00280601001900960210e43293931c0bac3244ac95c84bd427fb1ce554d2d801010c060b020c020d020e020f02100201070c01080c01090c010a0c00',
  ),
  format: 2,
  version: 1930608000000,
  ttl: 1930608000,
  clicks: 12,
  last: 1930680000000,
  marks: { 'aHoXtC.0': hex('01c186547d800205bf4e5c260000000067648a170005c181eea000000062') },
};

/** The same after one more click, and then what its first clicks were compacted into. */
const [RESTARTED, ...COMPACTED] = [
  {
    code: 'sale',
    period: 'e#2031-03-07#0',
    names: expand('\tUS\t<2>\tChrome\tWindows\tdesktop\tdefault'),
    tallies: hex('5001000005000bac324401020304050600'),
    format: 2,
    version: 1930608000001,
    ttl: 1930608000,
    clicks: 13,
    last: 1930680000000,
    marks: { 'aHoXtC.0': hex('01c186547d800205bf4e5c260000000067648a170005c181eea000000063') },
  },
  {
    code: 'sale',
    period: 'e#2031-03-07#0#s',
    names: expand('\tUS\t<0>\t<2>\t<4>\t<8>\t<10>\t<1>\t<3>\t<5>\t<7>\t<9>\t<11>\tChrome\tWindows\tdesktop\tdefault'),
    tallies: hex(
      '000c02002100d427fb1ce554d2d8f4786e3a2ce4e975960210e43293931c0bac3244ac95c84b0101180b020403020402050206020702080209020a020b020c02010d18010e18010f1801101800',
    ),
    counts: hex(
      '000000000000000000000000000000000000000000000000000000000000000000000000000000000600000000000000000000000000000000000000000000000000000000000000000000000000000006000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000',
    ),
    through: 1930608000000,
    ttl: 1930608000,
  },
  {
    code: 'sale',
    period: 'q#2031-03-07#80#0',
    names: expand('\tUS\t<0>\t<2>\t<4>\t<8>\t<10>\tChrome\tWindows\tdesktop\tdefault'),
    tallies: hex(
      '500601001900d427fb1ce554d2d8f4786e3a2ce4e975960210e43293931c01010c050204030204020502060201070c01080c01090c010a0c00',
    ),
    through: 1930608000000,
    ttl: 1930608000,
  },
  {
    code: 'sale',
    period: 'q#2031-03-07#40#0',
    names: expand('\tUS\t<1>\t<3>\t<5>\t<7>\t<9>\t<11>\tChrome\tWindows\tdesktop\tdefault'),
    tallies: hex(
      '280601001900960210e43293931c0bac3244ac95c84bd427fb1ce554d2d801010c0602020302040205020602070201080c01090c010a0c010b0c00',
    ),
    through: 1930608000000,
    ttl: 1930608000,
  },
];

const day = Date.parse('2031-03-07');
const options = { now: () => day + 86_000_000 };
const makeClick = (n) => ({
  time: day + (n % 2 ? 10 : 20) * 3_600_000,
  address: `192.0.2.${n % 9}`,
  agent: n % 7 === 6 ? agents.curl : agents.chrome,
  ...{ host: toHost(n % 12), country: 'US', variant: 'default' },
});
const toLine = ({ agent, host, ...fields }) => line({ ...fields, agent: agent.text, referrer: `https://${host}/` });
const batches = [times(14, makeClick), [makeClick(14)], times(40, (n) => makeClick(15 + n)), [makeClick(56)]];
const next = shard(0, options);
const records = batches.map((clicks) => next(...clicks.map(toLine)));
const QUERY = { from: '2031-03-07', to: '2031-03-07' };

test("a rollup's tallies are read, with a name that may have missed clicks", () => {
  const names =
    '\tUS\tJP\tnews.example\tdirect\tChrome\tSafari\tFirefox\tWindows\tiOS\tLinux\tdesktop\tmobile\tété\tdefault\tsale\tjobs';
  const tallies =
    '290300010d0088df25c1f7f71cb36e57d435020104020202030204040305020602070203080209020a02020b040c02020d020e04020f0410022a000100010000000000000000';
  const [first, second] = decodeFormat2({ names, tallies: hex(tallies) });
  expect([first, second]).toMatchObject([
    { quarter: 41, clicks: 3, bots: 0, scans: 1 },
    { quarter: 42, clicks: 0, bots: 1 },
  ]);
  expect(
    Object.entries(first.lists).map(([name, list]) => `${name}: ${list.map(([text, clicks]) => `${text} ${clicks}`)}`),
  ).toEqual([
    'country: US 2,JP 1',
    'referrer: news.example 1,direct 2',
    'browser: Chrome 1,Safari 1,Firefox 1',
    'system: Windows 1,iOS 1,Linux 1',
    'device: desktop 2,mobile 1',
    'variant: été 1,default 2',
    'link: sale 2,jobs 1',
    'city: unknown 3',
  ]);
  const [missed] = decodeFormat2({ names, tallies: hex(tallies.replace('0f041002', '0f04100309')) });
  expect(missed.lists.link[1]).toEqual(['jobs', 1, 9]);
});

describe.each([
  ['is full', [FULL], 1],
  ['has been compacted in part', [FULL, COMPACTED[1]], 1],
  ['has been compacted', [FULL, ...COMPACTED], 1],
  ['has begun again', [RESTARTED, ...COMPACTED], 2],
])('on the day of the upgrade, when the day item %s', (_, items, counted) => {
  async function upgrade() {
    const { clicks: table } = await database.fresh();
    for (const item of items) await table.put(item);
    return table;
  }

  test('each click counts once, also if the old batches come again', async () => {
    const table = await upgrade();
    const stats = readStats(table);
    for (let end = counted; end <= batches.length; end++) {
      await deliver(table, records.slice(0, end), options);
      const sent = batches.slice(0, end).flat();
      for (const tz of ['UTC', 'Asia/Kolkata']) expectRecount(await stats.link('sale', { ...QUERY, tz }), sent);
      expect(await stats.lifetime('sale')).toBe(sent.filter(({ agent }) => agent.is !== 'bot').length);
    }
    const filtered = await stats.link('sale', { ...QUERY, country: ['US'] });
    expectRecount(filtered, batches.slice(counted).flat());
    expect(filtered.complete_from).toBe('2031-03-07T20:15:00.000Z');
  });

  test('the old aggregator can write no more', async () => {
    const table = await upgrade();
    const [before] = items;
    await deliver(table, records, options);
    expect(await table.put(before, ifUnchanged('version', before.version))).toBe(false);
  });
});

test('the new aggregator does not overwrite what the old one has written since its read', async () => {
  const { clicks: table } = await database.fresh();
  await table.put(FULL);
  const theirs = [...COMPACTED, RESTARTED];
  const racing = intercepted(table, async (method, call) => {
    if (method === 'put') for (const item of theirs.splice(0)) await table.put(item);
    return call();
  });
  await deliver(racing, records.slice(2), options);
  expectRecount(await readStats(table).link('sale', QUERY), batches.flat());
});

test('the old aggregator cannot start a day that the new one has started', async () => {
  const { clicks: table } = await database.fresh();
  await deliver(table, records, options);
  expect(await table.put(FULL, ifUnchanged('version', undefined))).toBe(false);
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
