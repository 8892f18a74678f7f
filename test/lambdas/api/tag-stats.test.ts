import { afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { stringify } from 'csv-stringify/sync';
import { limits } from '../../../lambdas/contract/limits.js';
import { listStatsRows, STATS_CSV } from '../../../lambdas/contract/stats-table.js';
import { ApiClient } from '../../../lib/clients/sdk/api-client.js';
import { loadOverview, loadTagReport } from '../../../lib/clients/sdk/overview.js';
import { useApi } from '../../support/api.js';
import { agents, DAY, deliver, line, shard, times } from '../core/clicks/fixtures.js';

const apis = useApi();
const time = Date.now() - DAY;
const date = new Date(time).toISOString().slice(0, 10);
const DAYS = { from: date, to: date };
let service, client;

const get = (query, options) => service.api('GET', `/v1/stats?${new URLSearchParams(query)}`, options);

beforeAll(async () => {
  service = await apis.fresh();
  client = new ApiClient({ origin: service.url, key: service.adminKey }, ({ method, url, headers }) =>
    service.send(method, url.pathname + url.search, { headers }),
  );
  const create = (alias, fields) => service.create({ alias, owner: 'ann', tags: ['spring'], ...fields });
  await create('poster', { title: 'Poster', external_id: 'reader-1' });
  await create('untagged', { tags: ['summer'] });
  await create('café');
  await create('deleted');
  const imported = { alias: 'unclicked', url: 'https://example.com/', owner: 'ann', tags: ['spring'] };
  await service.api('POST', '/v1/links/batch', { body: { links: [{ ...imported, imported_clicks: 1234 }] } });
  await create('bobs', { owner: 'bob' });
  await service.api('DELETE', '/v1/links/deleted');

  const click = (code, fields) => line({ time, path: `/${code}`, ...fields });
  // On each link, 50 other referrers have more clicks than the one that has the most in all.
  const clickOften = (code, at) => [
    ...times(100, (n) => click(code, { referrer: `https://${at}-${n % 50}.example/` })),
    click(`${code}?_qr=1`, { referrer: 'https://steady.example/' }),
    click(code, { agent: agents.curl.text }),
  ];
  const lines = [
    ...['poster', 'café', 'deleted'].flatMap(clickOften),
    ...['poster', 'untagged', 'bobs'].map((code) => click(code)),
  ];
  await deliver(service.tables.clicks, [shard()(...lines)]);
});
afterEach(() => jest.restoreAllMocks());

test.each([
  ['ann', 1, 304],
  ['ann', 3, 304],
  ['*', 2, 305],
  ['*', 500, 305],
])("the links of %s in pages of %i add up to the tag's one report", async (owner, page_size, total_clicks) => {
  const filter = { ...DAYS, owner, tag: 'spring', interval: 'hour' };
  const { links, ...report } = await loadOverview(client, { ...filter, page_size });
  expect(report).toEqual((await get(filter)).body);
  expect(report).toMatchObject({ total_clicks, breakdown_total: total_clicks, bot_clicks: 3, qr_clicks: 3 });
  expect(report.top_referrers[0]).toEqual({ referrer: 'steady.example', clicks: 3 });
  expect(report.top_referrers).toHaveLength(51);
  const csv = stringify(listStatsRows({ ...report, links }), STATS_CSV);
  expect(csv).toBe((await get({ ...filter, format: 'csv' })).text);
});

test('pages list every link, also those that are deleted or have no clicks', async () => {
  const sizes = [];
  const filter = { owner: 'ann', tag: 'spring', page_size: 3 };
  const { links, top_links } = await loadTagReport(client, filter, (size) => sizes.push(size));
  expect(links.map(({ code, title, clicks, clicks_imported }) => [code, title, clicks, clicks_imported])).toEqual([
    ['poster', 'Poster', 102, 0],
    ['deleted', null, 101, 0],
    ['café', null, 101, 0],
    ['unclicked', null, 0, 1234],
  ]);
  expect([sizes, top_links.length]).toEqual([[3, 1], 3]);
});

test.each([
  ['statsTagLinks', /^More than 3 links have the tag "spring".*"page_size"/],
  ['statsTagSearch', /^There are more than 3 links.*"page_size"/],
])('past %s, a client that knows no pages gets an error and never a part', async (limit, message) => {
  jest.replaceProperty(limits, limit, 3);
  for (const format of ['json', 'csv']) {
    const { status, body } = await get({ owner: 'ann', tag: 'spring', format });
    expect([status, body.message]).toEqual([400, expect.stringMatching(message)]);
  }
  expect((await loadOverview(client, { owner: 'ann', tag: 'spring' })).total_clicks).toBe(304);
});

test('a later page has the days of the first, also after midnight', async () => {
  const query = { owner: 'ann', tag: 'spring', page_size: 1 };
  const { from, to, next_cursor } = (await get(query)).body;
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + DAY);
  expect((await get({ ...query, cursor: next_cursor })).body).toMatchObject({ from, to });
});

test('a page that has taken too long ends early, and the next goes on from there', async () => {
  const codes = times(23, (n) => `many${n}`);
  const links = codes.map((alias) => ({ alias, url: 'https://example.com/', owner: 'cy', tags: ['many'] }));
  await service.api('POST', '/v1/links/batch', { body: { links } });
  await deliver(service.tables.clicks, [shard(1)(...codes.map((code) => line({ time, path: `/${code}` })))]);
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  jest.spyOn(AbortSignal, 'timeout').mockImplementation((ms) => (ms === 10_000 ? AbortSignal.abort() : timeout(ms)));
  const sizes = [];
  const report = await loadTagReport(client, { owner: 'cy', tag: 'many' }, (size) => sizes.push(size));
  expect([sizes, report.total_clicks]).toEqual([[20, 3], 23]);
  expect(report.links.map(({ code }) => code)).toEqual(codes.sort());
});

test('a page is refused without a tag or a size, as CSV, with a strange cursor, and to another owner', async () => {
  const page = { owner: 'ann', tag: 'spring', page_size: 1 };
  const { next_cursor: cursor } = (await get(page)).body;
  const { next_cursor: everyones } = (await get({ ...page, owner: '*' })).body;
  for (const query of [
    { page_size: 1 },
    { tag: 'spring', cursor },
    { ...page, format: 'csv' },
    { ...page, page_size: 501 },
    { ...page, cursor: 'nonsense' },
  ]) {
    expect([query, (await get(query)).status]).toEqual([query, 400]);
  }
  const bob = await service.issueKey({ owner: 'bob' });
  expect((await get({ ...page, cursor }, bob)).status).toBe(403);
  const { links } = (await get({ tag: 'spring', page_size: 9, cursor: everyones }, bob)).body;
  expect(links.filter(({ code }) => code !== 'bobs')).toEqual([]);
});

test("top links name their external id, until the link is another owner's", async () => {
  const readPoster = async (query, options) =>
    (await get({ ...DAYS, ...query }, options)).body.top_links.find(({ id }) => id === 'poster');
  const ann = await service.issueKey({ owner: 'ann' });
  for (const query of [{}, { tag: 'spring' }]) {
    expect(await readPoster(query, ann)).toMatchObject({ title: 'Poster', external_id: 'reader-1' });
  }
  expect((await get({ ...DAYS, format: 'csv' }, ann)).text).toContain('/poster,102,Poster,reader-1\n');
  await service.api('PATCH', '/v1/links/poster', { body: { owner: 'dan' } });
  expect(await readPoster({}, ann)).toMatchObject({ title: null, external_id: null });
});
