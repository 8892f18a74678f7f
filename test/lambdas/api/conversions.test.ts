import { createHmac, randomUUID } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { addClickToken, createSigner } from '../../../lambdas/contract/click-token.js';
import { addUpTagPages } from '../../../lambdas/contract/tag-report.js';
import { getClickKey } from '../../../lambdas/core/links/click-key.js';
import { useApi } from '../../support/api.js';
import { race, tally } from '../../support/client.js';
import { DAY, deliver, line, shard, times } from '../core/clicks/fixtures.js';

const apis = useApi();
const time = Math.floor(Date.now() / DAY) * DAY - DAY / 2;
const date = new Date(time).toISOString().slice(0, 10);
const side = (name, path = name) => ({ name, url: `https://example.com/${path}`, weight: 1 });
const EUR = (value) => ({ currency: 'EUR', value });
let service, ann, next;

async function makeToken(id, variant = 'default', at = time) {
  const sign = createSigner({ createHmac }, getClickKey(await service.tables.links.get({ code: id })));
  return addClickToken('https://example.com/', sign, { id, variant, time: at, requestId: randomUUID() }).split('=')[1];
}

const report = (click, fields, caller = ann) =>
  service.api('POST', '/v1/conversions', { ...caller, body: { click, id: randomUUID(), name: 'purchase', ...fields } });
const convert = async (id, variant, fields) => report(await makeToken(id, variant), fields);
const read = async (path, caller = ann) => (await service.api('GET', `/v1/${path}`, caller)).body;
const edit = async (body) => expect((await service.api('PATCH', '/v1/links/sale', { body })).status).toBe(200);

function click(code, variant, count, at = time) {
  const lines = times(count, () => line({ time: at, path: `/${code}`, logData: `${code} ${variant}` }));
  return deliver(service.tables.clicks, [next(...lines)], { links: service.tables.links });
}

const REPORTS = ['links/sale/stats', 'stats', 'stats?tag=spring'];
const countEverywhere = async () =>
  (await Promise.all([...REPORTS.map((path) => read(path)), read('stats?owner=*', {})])).map(
    (each) => each.conversions,
  );

beforeEach(async () => {
  service = await apis.fresh();
  ann = await service.issueKey({ owner: 'ann' });
  next = shard();
  const tracked = { tags: ['spring'], track_conversions: true };
  await service.create({ alias: 'sale', split: [side('a'), side('b')], ...tracked }, ann);
  await service.create({ alias: 'jobs', ...tracked }, ann);
});
afterEach(() => jest.restoreAllMocks());

describe('each id counts once', () => {
  test('among fifty racing repeats, whatever else they say', async () => {
    const token = await makeToken('sale', 'a');
    const answers = await race(50, (at) => report(token, { id: '1042', ...EUR(100 + at) }));
    expect(tally(answers)).toEqual({ 201: 1, 200: 49 });
    const first = answers.find(({ status }) => status === 201).body;
    expect(first).toMatchObject({
      id: '1042',
      link_id: 'sale',
      variant: 'a',
      clicked_at: new Date(time).toISOString(),
    });
    for (const { body } of answers.filter(({ status }) => status === 200))
      expect(body).toEqual({ ...first, repeated: true });
    expect(await countEverywhere()).toEqual([1, 1, 1, 1]);
    expect((await read('stats')).revenue).toEqual([EUR(first.value)]);
  });

  test.each(
    [0, 1, 2, 3].flatMap((at) => [
      [at, 'before'],
      [at, 'after'],
    ]),
  )('when write %i fails %s it is stored', async (at, when) => {
    const { clicks } = service.tables;
    const put = clicks.put.bind(clicks);
    let writes = 0;
    jest.spyOn(clicks, 'put').mockImplementation(async (...args) => {
      if (writes++ !== at) return put(...args);
      if (when === 'after') await put(...args);
      throw Object.assign(new Error('The connection was lost.'), { code: 'ECONNRESET', $metadata: {} });
    });
    const token = await makeToken('sale', 'a');
    expect((await report(token, { id: '1' })).status).toBe(503);
    expect((await report(token, { id: '1' })).status).toBeLessThan(300);
    expect(await countEverywhere()).toEqual([1, 1, 1, 1]);
  });

  test('and is new if the SDK repeats its write', async () => {
    const { clicks } = service.tables;
    const put = clicks.put.bind(clicks);
    jest.spyOn(clicks, 'put').mockImplementation((...args) => put(...args).then(() => put(...args)));
    expect((await convert('sale', 'a')).status).toBe(201);
  });

  test("across an owner's links, as a number or as text, but not across owners", async () => {
    const bob = await service.issueKey({ owner: 'bob' });
    await service.create({ alias: 'bobs' }, bob);
    expect((await convert('sale', 'a', { id: 7 })).status).toBe(201);
    expect(await convert('jobs', 'default', { id: ' 7 ' })).toMatchObject({ status: 200, body: { link_id: 'sale' } });
    expect((await report(await makeToken('bobs'), { id: 7 }, bob)).status).toBe(201);
    expect(await countEverywhere()).toEqual([1, 1, 1, 2]);
  });
});

describe('a refusal names its cause', () => {
  const refusal = (field, code, words) => ({
    status: 400,
    body: { message: expect.stringContaining(words), issues: [{ path: [field], code }] },
  });

  test('for a token with any one character changed, or cut short', async () => {
    const token = await makeToken('sale', 'a');
    const changed = Array.from(
      token,
      (old, at) => token.slice(0, at) + (old === 'A' ? 'B' : 'A') + token.slice(at + 1),
    );
    for (const garbled of [...changed, token.slice(0, -1), token.slice(1), `${token}é`, 'undefined'])
      expect(await report(garbled)).toMatchObject(refusal('click', 'invalid', 'garbled'));
    expect(await countEverywhere()).toEqual([0, 0, 0, 0]);
  });

  test('for a token of over 90 days, unless the conversion is a repeat', async () => {
    const [fresh, old] = await Promise.all(
      [-60_000, 0].map((ms) => makeToken('sale', 'a', Date.now() - 90 * DAY - ms)),
    );
    expect((await report(fresh, { id: '1' })).status).toBe(201);
    expect(await report(old)).toMatchObject(refusal('click', 'expired', 'expired'));
    expect((await report(old, { id: '1' })).status).toBe(200);
  });

  test("for another owner's token, even from an admin or from the link's former owner", async () => {
    const token = await makeToken('sale', 'a');
    const bob = await service.issueKey({ owner: 'bob' });
    const foreign = refusal('click', 'not_allowed', "another owner's");
    for (const caller of [bob, {}]) expect(await report(token, {}, caller)).toMatchObject(foreign);
    await edit({ owner: 'bob' });
    expect(await report(token)).toMatchObject(foreign);
    expect((await report(token, {}, bob)).status).toBe(201);
    expect([(await read('stats')).conversions, (await read('stats', bob)).conversions]).toEqual([0, 1]);
  });

  test.each([
    [EUR(19.99), 'value', 'invalid', 'smallest unit'],
    [EUR(-1), 'value', 'too_small', 'at least 0'],
    [{ value: 5 }, 'currency', 'required', 'with a value'],
    [{ currency: 'EUR' }, 'value', 'required', 'with a currency'],
    [{ value: 5, currency: '€' }, 'currency', 'invalid', 'ISO 4217'],
    [{ id: ' ' }, 'id', 'empty', 'empty'],
    [{ id: undefined }, 'id', 'required', 'required'],
    [{ name: undefined }, 'name', 'required', 'required'],
  ])('for %j', async (fields, ...expected) => {
    expect(await convert('sale', 'a', fields)).toMatchObject(refusal(...expected));
  });
});

describe('reports', () => {
  beforeEach(async () => {
    await click('sale', 'a', 30);
    await click('sale', 'b', 10);
    const token = await makeToken('sale', 'a');
    await report(token, { name: 'sign-up' });
    await report(token, EUR(1999));
    await convert('sale', 'b', { value: 500, currency: ' jpy' });
    await convert('jobs', 'default', EUR(1));
  });

  test("a link's has each side, and keeps currencies apart", async () => {
    const yen = { currency: 'JPY', value: 500 };
    expect(await read('links/sale/stats')).toMatchObject({
      ...{ conversions: 3, converted_clicks: 2, conversion_rate: 0.05, revenue: [EUR(1999), yen] },
      top_conversions: [
        { name: 'purchase', conversions: 2, revenue: [EUR(1999), yen] },
        { name: 'sign-up', conversions: 1, revenue: [] },
      ],
      top_variants: [
        { variant: 'a', clicks: 30, conversions: 2 },
        { variant: 'b', clicks: 10, conversions: 1 },
      ],
      split_test: {
        ...{ result: 'too_few', leader: 'b', p_value: null },
        variants: [
          { variant: 'a', clicks: 30, conversions: 2, converted_clicks: 1, revenue: [EUR(1999)] },
          { variant: 'b', clicks: 10, conversion_rate: 0.1, revenue: [yen] },
        ],
      },
    });
  });

  test("an owner's, a tag's and the sum of its pages agree, also on a link whose click is not counted yet", async () => {
    const first = await read('stats?tag=spring&page_size=1');
    const pages = [first, await read(`stats?tag=spring&page_size=1&cursor=${first.next_cursor}`)];
    for (const figures of [await read('stats'), await read('stats?tag=spring'), addUpTagPages(pages)]) {
      expect(figures).toMatchObject({
        ...{ conversions: 4, converted_clicks: 3, conversion_rate: 0.075, revenue: [EUR(2000), { value: 500 }] },
        top_conversions: [{ conversions: 3 }, { conversions: 1 }],
        top_variants: [{ conversions: 2 }, { conversions: 1 }, { variant: 'default', clicks: 0, conversions: 1 }],
        top_links: [
          { id: 'sale', clicks: 40, conversions: 3 },
          { id: 'jobs', clicks: 0, conversions: 1 },
        ],
      });
    }
  });

  test("a conversion is in its click's day, in any zone, and in the period before", async () => {
    const day = (tz) => read(`links/sale/stats?from=${date}&to=${date}&tz=${tz}`);
    expect([await day('UTC'), await day('Pacific/Kiritimati')]).toMatchObject([{ conversions: 3 }, { conversions: 0 }]);
    const today = new Date(time + DAY).toISOString().slice(0, 10);
    expect(await read(`stats?from=${today}&to=${today}&compare=true`)).toMatchObject({
      conversions: 0,
      previous: { conversions: 4, revenue: [EUR(2000), { value: 500 }] },
    });
  });

  test('a filter by variant applies to them, and any other makes them unknown', async () => {
    expect(await read('stats?variant=b')).toMatchObject({ conversions: 1, conversion_rate: 0.1 });
    for (const path of ['stats?country=US', 'stats?tag=spring&country=US&variant=a']) {
      const { top_links, top_variants, ...figures } = await read(path);
      expect(figures).toMatchObject({ conversions: null, conversion_rate: null, revenue: null });
      expect([top_links[0].conversions, top_variants[0].conversions]).toEqual([null, null]);
    }
  });

  test('the file has them', async () => {
    const { text } = await service.api('GET', '/v1/links/sale/stats?format=csv', ann);
    for (const row of ['total,conversions,3', 'total,revenue,1999,EUR', 'variant_revenue,b,500,JPY'])
      expect(text).toContain(`\n${row},`);
  });

  test('they take no further read', async () => {
    const reads = ['get', 'getMany', 'query', 'queryAll'].map((method) => jest.spyOn(service.tables.clicks, method));
    await read('links/sale/stats');
    expect(reads.map(({ mock }) => mock.calls.length)).toEqual([0, 0, 0, 2]);
  });

  test('a renamed variant keeps its figures, also from tokens that have its old name', async () => {
    await edit({ split: [side('red', 'a'), side('b')] });
    await click('sale', 'red', 5);
    await edit({ split: [side('b'), side('crimson', 'a')] });
    await convert('sale', 'a');
    const stats = await read('links/sale/stats');
    expect(stats.top_variants[0]).toEqual({ variant: 'crimson', clicks: 35, conversions: 3 });
    expect(stats.split_test).toMatchObject({ result: 'too_few', variants: [{}, { former_names: ['a', 'red'] }] });
    expect(await read('links/sale/stats?variant=crimson')).toMatchObject({ total_clicks: 35, conversions: 3 });
    expect((await read('clicks?link=sale&variant=crimson')).clicks).toHaveLength(35);

    await edit({ split: [side('a'), side('b')] });
    expect(await read('links/sale/stats')).toMatchObject({
      top_variants: [{ variant: 'a', clicks: 35 }, {}],
      split_test: { result: 'too_few' },
    });
  });

  test.each([
    ['a new name and URL', [[side('c'), side('b')]]],
    ['swapped names', [[side('b', 'a'), side('a', 'b')]]],
    [
      'a former name on another variant',
      [
        [side('red', 'a'), side('b')],
        [side('red', 'a'), side('a', 'b')],
      ],
    ],
    ['a second test with the same names', [null, [side('a', 'c'), side('b', 'd')]]],
  ])('after %s, no winner is named for a period with earlier clicks', async (_, splits) => {
    for (const split of splits) await edit({ split });
    expect((await read('links/sale/stats')).split_test).toMatchObject({
      result: 'changed',
      changed_at: expect.any(String),
    });
    const today = new Date().toISOString().slice(0, 10);
    expect((await read(`links/sale/stats?from=${today}`)).split_test.result).toBe('too_few');
  });

  test('erasing a link leaves nothing of its conversions, even of one that is being reported', async () => {
    const { clicks } = service.tables;
    const put = clicks.put.bind(clicks);
    const token = await makeToken('sale', 'a');
    jest.spyOn(clicks, 'put').mockImplementationOnce(async (...args) => {
      await service.api('DELETE', '/v1/links/sale?erase=true');
      return put(...args);
    });
    await report(token);
    expect(await read('stats?owner=*', {})).toMatchObject({ conversions: 1, revenue: [EUR(1)] });
    const { items } = await clicks.scan({});
    expect(items.flatMap((item) => (item.conversion ?? item).link ?? [])).toEqual(Array(4).fill('jobs'));
    expect((await report(token)).body.message).toContain('no longer exists');
  });
});
