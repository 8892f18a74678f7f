import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { clickLimits } from '../../../lambdas/contract/click-filters.js';
import { limits } from '../../../lambdas/contract/limits.js';
import { addUpTagPages } from '../../../lambdas/contract/tag-report.js';
import { Table } from '../../../lambdas/core/platform/table.js';
import { useApi } from '../../support/api.js';
import { agents, DAY, deliver, line, shard, times } from '../core/clicks/fixtures.js';

const apis = useApi();
const HOUR = DAY / 24;
const today = Math.floor(Date.now() / DAY) * DAY;
const time = today - DAY + 10 * HOUR;
const toDate = (at) => new Date(at).toISOString().slice(0, 10);
const toTime = (at) => new Date(at).toISOString();
let service, ann, next;

const get = (path) => service.api('GET', `/v1/${path}`, ann);
const read = async (path) => (await get(path)).body;
const readCsv = async (path) => parse((await get(`${path}&format=csv`)).text);
const readLines = async (path) => (await readCsv(path)).map((row) => String(row).replace(/,$/, ''));
const click = (code, { city, ...fields } = {}) =>
  line({
    time,
    path: `/${code}${fields.qr ? '?_qr=1' : ''}`,
    logData: `${code} default${city ? `\t${city}` : ''}`,
    ...fields,
  });
const send = (...lines) => deliver(service.tables.clicks, [next(...lines)], { links: service.tables.links });

beforeEach(async () => {
  service = await apis.fresh();
  ann = await service.issueKey({ owner: 'ann' });
  next = shard();
  for (const alias of ['sale', 'jobs'])
    await service.create({ alias, owner: 'ann', tags: ['spring'], external_id: alias });
});
afterEach(() => jest.restoreAllMocks());

describe('filters', () => {
  beforeEach(() =>
    send(
      ...times(30, () =>
        click('sale', {
          country: 'DE',
          city: 'K%C3%B6ln',
          agent: agents.iphone.text,
          referrer: 'https://www.a.example/',
        }),
      ),
      ...times(3, () => click('sale', { country: 'FR', city: 'Paris', qr: true })),
      ...times(2, () => click('jobs', { country: 'US', city: 'Paris' })),
      click('jobs', { country: 'DE' }),
      click('sale', { country: 'DE', agent: agents.curl.text }),
    ),
  );

  test.each([
    ['country=DE&device=mobile', 30, 30],
    ['country=de&country=US', 30, 33],
    ['country=germany,+United+States&device=Phone', 30, 30],
    ['country=UK', 0, 0],
    ['city=koln', 30, 30],
    ['referrer=https://WWW.a.example/page?a=1,2', 30, 30],
    ['referrer=Direct', 3, 6],
    ['city=paris', 3, 5],
    ['city=Paris&country=FR', 3, 3],
    ['city=K%C3%B6ln', 30, 30],
    ['city=unknown', 0, 1],
    ['referrer=www.a.example', 30, 30],
    ['qr=true', 3, 3],
    ['qr=false&variant=default', 30, 33],
    ['variant=Default', 0, 0],
  ])('%s has %i clicks on one link and %i on both', async (filters, one, both) => {
    const reports = await Promise.all(
      ['links/sale/stats?', 'stats?', 'stats?tag=spring&'].map((path) => read(path + filters)),
    );
    const lists = await Promise.all(
      ['link=sale&', '', 'tag=spring&'].map((query) => read(`clicks?${query}${filters}`)),
    );
    expect(reports.map((report) => report.total_clicks)).toEqual([one, both, both]);
    expect(lists.map(({ clicks }) => clicks.length)).toEqual([one, both, both]);
  });

  test('cities of one name are apart, also in the sum of pages', async () => {
    const first = await read('stats?tag=spring&page_size=1');
    const sum = addUpTagPages([first, await read(`stats?tag=spring&page_size=1&cursor=${first.next_cursor}`)]);
    for (const { top_cities } of [await read('stats'), sum]) {
      expect(top_cities).toEqual([
        { city: 'Köln', country: 'DE', clicks: 30 },
        { city: 'Paris', country: 'FR', clicks: 3 },
        { city: 'Paris', country: 'US', clicks: 2 },
        { city: 'unknown', country: null, clicks: 1 },
      ]);
    }
  });

  test.each([
    ['stats?country=', 'country', 'empty'],
    ['stats?country=DE&country=+', 'country', 'empty'],
    ['stats?country=DE,', 'country', 'empty'],
    ['stats?country=Germny', 'country', 'invalid'],
    ['stats?referrer=other', 'referrer', 'invalid'],
    ['stats?qr=yes', 'qr', 'not_a_choice'],
    ['stats?tz=UTC&tz=UTC', 'tz', 'repeated'],
    ['links?country=DE', 'country', 'unknown_field'],
    ['clicks?link=', 'link', 'empty'],
    ['clicks?link=sale&tag=spring', 'link', 'not_allowed'],
    ['clicks?cursor=x', 'cursor', 'invalid'],
  ])('%s is refused', async (path, field, code) => {
    const { status, body } = await get(path);
    expect([status, body.issues[0].path[0], body.issues[0].code]).toEqual([400, field, code]);
  });

  test('one row past the limit is refused before any page is read, and a plain report is not', async () => {
    // Enough to be sealed into a page.
    await send(...times(59, () => click('sale')));
    await send(click('sale'));
    const query = jest.spyOn(service.tables.clicks, 'query');
    jest.replaceProperty(clickLimits, 'filteredRows', 93);
    for (const path of ['links/sale/stats?', 'stats?', 'stats?tag=spring&']) {
      const { status, body } = await get(`${path}country=FR`);
      expect([status, body.message]).toEqual([
        400,
        expect.stringMatching(/more than 93 clicks.*shorter period.*Athena/),
      ]);
      expect((await get(path)).status).toBe(200);
    }
    expect(query).not.toHaveBeenCalled();
    jest.replaceProperty(clickLimits, 'filteredRows', 94);
    expect((await read('links/sale/stats?country=FR')).total_clicks).toBe(3);
    expect(query).toHaveBeenCalled();
  });
});

describe('the list', () => {
  test("a click is the same as in a webhook, and bots and other owners' clicks are left out", async () => {
    await service.create({ alias: 'bobs', owner: 'bob' });
    const sent = await send(
      click('sale', { city: 'Lyon', host: 'go.example' }),
      click('bobs'),
      click('sale', { agent: '' }),
    );
    const { bot, ...event } = sent.listEvents()[0];
    expect(await read('clicks')).toEqual({ clicks: [event], complete_from: null, next_cursor: null });
    expect(event).toMatchObject({ city: 'Lyon', owner: 'ann', external_id: 'sale', tags: ['spring'] });
    const statuses = await Promise.all(
      ['link=bobs', 'owner=bob', 'owner=*'].map(async (query) => (await get(`clicks?${query}`)).status),
    );
    expect(statuses).toEqual([404, 403, 403]);
  });

  test("after a handover, neither owner sees the other's tags or external id", async () => {
    await send(click('sale'));
    await service.api('PATCH', '/v1/links/sale', { body: { owner: 'bob', tags: ['secret'], external_id: 'b' } });
    const bobs = await service.api('GET', '/v1/clicks?link=sale', await service.issueKey({ owner: 'bob' }));
    expect((await read('clicks')).clicks).toMatchObject([{ owner: 'ann', tags: ['spring'], external_id: 'sale' }]);
    expect(bobs.body.clicks).toMatchObject([{ owner: 'ann', tags: ['secret'], external_id: 'b' }]);
  });

  test.each([500_000, 1])('pages have each click once while more arrive, if one may look at %i', async (most) => {
    jest.replaceProperty(clickLimits, 'pageSearch', most);
    const sent = [];
    for (let batch = 0; batch < 6; batch++) {
      // Clicks share their times, and some come late.
      const lines = times(batch < 5 ? 25 : 5, (n) =>
        click(n % 5 ? 'sale' : 'jobs', { time: time + (n ? batch * 60_000 + (n >> 1) : 0) }),
      );
      sent.push(...(await send(...lines)).listEvents());
    }
    const listed = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await read(`clicks?tag=spring&limit=30&cursor=${cursor}`);
      listed.push(...page.clicks);
      cursor = page.next_cursor;
      await send(...times(25, () => click('sale', { time: time + HOUR })));
    }
    expect(listed.map(({ at, id }) => at + id)).toEqual(
      sent
        .map(({ at, id }) => at + id)
        .sort()
        .reverse(),
    );
  });

  test('a file has local times and no formulas, and is whole unless pages are asked for', async () => {
    await send(click('sale', { city: '%3D1%2B1' }), click('jobs', { time: time - 1 }));
    const [header, first, ...rest] = await readCsv('clicks?tz=Asia/Kolkata');
    expect(Object.fromEntries(header.map((name, at) => [name, first[at]]))).toMatchObject({
      ...{ at: `${toDate(time)}T15:30:00.000+05:30`, city: "'=1+1", qr: 'false', tags: 'spring' },
    });
    expect(rest).toHaveLength(1);
    jest.replaceProperty(clickLimits, 'file', 1);
    expect((await read('clicks?format=csv')).message).toMatch(/too many clicks for one file.*"limit"/);
    const { headers } = await get('clicks?format=csv&limit=1');
    expect((await readCsv(`clicks?limit=1&cursor=${headers['x-next-cursor']}`))[1][3]).toBe('jobs');
  });
});

describe('the period before', () => {
  const week = `from=${toDate(today - 6 * DAY)}&to=${toDate(today)}&compare=true`;
  beforeEach(async () => {
    const at = (count, when) => times(count, (n) => click(n % 2 ? 'sale' : 'jobs', { time: when }));
    await send(
      ...at(10, today - 10 * DAY),
      ...at(7, today - 7 * DAY + 13 * HOUR),
      ...at(5, today - 3 * DAY),
      ...at(100, today + HOUR),
    );
    jest.spyOn(Date, 'now').mockReturnValue(today + 12 * HOUR + 1);
  });

  test('is compared as far as this one has got, by day, by hour, filtered and in pages alike', async () => {
    const first = await read(`stats?${week}&tag=spring&page_size=1`);
    const reports = await Promise.all(
      ['', 'interval=hour', 'country=US', 'tag=spring'].map((more) => read(`stats?${week}&${more}`)),
    );
    Date.now.mockReturnValue(today + 14 * HOUR);
    reports.push(
      addUpTagPages([first, await read(`stats?${week}&tag=spring&page_size=1&cursor=${first.next_cursor}`)]),
    );
    for (const report of reports) {
      expect(report).toMatchObject({
        total_clicks: 105,
        previous: {
          ...{ from: toDate(today - 13 * DAY), to: toDate(today - 7 * DAY), total_clicks: 17, comparable_clicks: 10 },
          comparable_until: toTime(today - 7 * DAY + 12.25 * HOUR),
        },
      });
    }
  });

  test('is compared whole once this one is over', async () => {
    Date.now.mockReturnValue(today + DAY);
    expect((await read(`stats?${week}`)).previous).toMatchObject({ comparable_clicks: 17, comparable_until: null });
  });

  test("is in a tag's file, which has every link, local hours, and what it is a report of", async () => {
    jest.replaceProperty(limits, 'topLinks', 1);
    const rows = await readLines(`stats?${week}&tag=spring&tz=Asia/Kolkata&interval=hour&country=US`);
    expect(rows).toEqual(
      expect.arrayContaining([
        ...['link,https://go.example/jobs,53,,jobs', 'link,https://go.example/sale,52,,sale'],
        `hour,${toDate(today)}T06:00:00.000+05:30,100,`,
        ...['previous,clicks,17,', 'previous,comparable_clicks,10,'],
        ...['report,tag,,spring', 'report,tz,,Asia/Kolkata', 'filter,country,,US'],
      ]),
    );
  });
});

describe('top links', () => {
  test('tell which are deleted, handed over or gone, and add up with the rest', async () => {
    for (const alias of ['kept', 'gone', 'erased']) await service.create({ alias, owner: 'ann' });
    await send(...['erased', 'gone', 'kept', 'jobs', 'sale'].flatMap((code, at) => times(at + 1, () => click(code))));
    await service.api('DELETE', '/v1/links/sale');
    await service.api('PATCH', '/v1/links/jobs', { body: { owner: 'bob' } });
    await service.tables.links.delete({ code: 'gone' });
    // Its erasure has not reached the clicks yet.
    await service.tables.links.put({ code: 'erased', erased: true });
    const { top_links, other_link_clicks, total_clicks } = await read('stats');
    expect(top_links.map(({ id, state, clicks }) => `${id} ${state} ${clicks}`)).toEqual([
      'sale deleted 5',
      'jobs handed_over 4',
      'kept present 3',
      'gone removed 2',
    ]);
    expect([other_link_clicks, total_clicks, (await read('clicks')).clicks.length]).toEqual([1, 15, 14]);
    expect(await readLines('stats?')).toContain('link,other,1,');
  });

  test('tell how many clicks a count can lack after a day with over 500 clicked links', async () => {
    const sendAll = (codes) => deliver(service.tables.clicks, [next(...codes.map((code) => click(code)))]);
    await sendAll([...times(1200, (n) => `a${n % 600}`), 'late']);
    expect((await read('stats')).top_links[0]).toMatchObject({ clicks: 2, max_uncounted_clicks: 0 });
    await sendAll(times(300, () => 'late'));
    await sendAll(['a0']);
    expect((await read('stats')).top_links[0]).toMatchObject({ id: 'late', clicks: 300, max_uncounted_clicks: 2 });
    expect((await read('stats?country=US')).top_links[0]).toMatchObject({ clicks: 301, max_uncounted_clicks: 0 });
  });
});

test.each([
  ['before the first click', 0],
  ['of a busy day', 400],
])("an owner's report %s is one query of the clicks table, after an instance's first", async (_, count) => {
  for (let batch = 0; count > 0 && batch < 2; batch++) await send(...times(count / 2, () => click('sale')));
  await read('stats');
  const methods = ['get', 'getMany', 'query', 'queryAll', 'scan'];
  const spies = methods.map((method) => jest.spyOn(Table.prototype, method));
  expect((await read('stats')).total_clicks).toBe(count);
  const isClicks = ({ name }) => name === service.tables.clicks.name;
  expect(spies.map(({ mock }) => mock.contexts.filter(isClicks).length)).toEqual([0, 0, 0, 1, 0]);
});

describe('a report that lacks clicks', () => {
  async function storeFormat1() {
    const lists = Object.fromEntries(
      ['countries', 'referrers', 'browsers', 'systems', 'devices'].map((name) => [name, [['x', 50]]]),
    );
    const counts = { clicks: { 40: 50 }, bots: {}, visitors: Buffer.of(0), marks: {} };
    await service.tables.clicks.put({
      code: 'jobs',
      period: `d#${toDate(today - 5 * DAY)}#0`,
      ttl: 4e9,
      ...lists,
      ...counts,
    });
  }

  test("has the first release's clicks from the links' own stats, also before the next click", async () => {
    await storeFormat1();
    expect(await read('stats')).toMatchObject({ total_clicks: 50, complete_from: null });
    await send(click('sale'));
    for (const report of [await read('stats'), (await service.api('GET', '/v1/stats?owner=*')).body]) {
      expect(report).toMatchObject({
        total_clicks: 51,
        breakdown_total: 51,
        unique_visitors: null,
        complete_from: null,
      });
      expect(report.top_links.map(({ id, clicks }) => [id, clicks])).toEqual([
        ['jobs', 50],
        ['sale', 1],
      ]);
    }
  });

  test('says from when it is complete if those links are too many, or if it is filtered', async () => {
    await storeFormat1();
    await send(click('sale'));
    const { since } = await service.tables.clicks.get({ code: '#format', period: '2' });
    jest.replaceProperty(clickLimits, 'format1Links', 1);
    for (const path of ['stats', 'stats?country=US', 'clicks'])
      expect((await read(path)).complete_from).toBe(toTime(since));
    expect((await read('links/jobs/stats?city=x')).complete_from).toBe(toTime(today - 5 * DAY + 10.25 * HOUR));
    expect(await readLines('stats?')).toEqual(
      expect.arrayContaining([
        `day,${toDate(today - 5 * DAY)},,`,
        `day,${toDate(time)},1,`,
        `report,complete_from,,${toTime(since)}`,
      ]),
    );
  });

  test('says so when its first days have expired, unless nothing is that old', async () => {
    await send(click('sale'));
    const paths = ['links/sale/stats?', 'stats?', 'stats?tag=spring&', 'clicks?'];
    const readAll = (from) =>
      Promise.all(
        paths.map(
          async (path) => (await read(`${path}from=${toDate(from)}&to=${toDate(from + 9 * DAY)}`)).complete_from,
        ),
      );
    expect(await readAll(today - 405 * DAY)).toEqual(paths.map(() => null));
    jest.spyOn(Date, 'now').mockReturnValue(today + 405 * DAY);
    expect(await readAll(today)).toEqual(paths.map(() => toTime(today + 5 * DAY)));
    expect(await readAll(today + 5 * DAY)).toEqual(paths.map(() => null));
  });
});
