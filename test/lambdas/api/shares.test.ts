import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { clickFilterNames } from '../../../lambdas/contract/click-filters.js';
import { shareLimits } from '../../../lambdas/contract/shares.js';
import { useApi } from '../../support/api.js';
import { DAY, deliver, line, shard, times } from '../core/clicks/fixtures.js';

const apis = useApi();
const SUBJECTS = [{ link: 'sale' }, { tag: 'spring' }];
let service, ann, next;

const tryShare = (body, caller = ann) => service.api('POST', '/v1/shares', { ...caller, body });
const share = async (body, caller) => (await tryShare(body, caller)).body;
const open = ({ key }, query = '') => service.api('GET', `/v1/shared-report?${query}`, { key });
const listIds = async (query = '', caller = ann) =>
  (await service.api('GET', `/v1/shares?${query}`, caller)).body.shares.map(({ id }) => id);
const edit = (code, body) => service.api('PATCH', `/v1/links/${code}`, { body });
const click = (code, fields) =>
  line({ time: Date.now() - DAY, path: `/${code}`, logData: `${code} default`, ...fields });
const send = (...lines) => deliver(service.tables.clicks, [next(...lines)], { links: service.tables.links });

beforeEach(async () => {
  service = await apis.fresh();
  ann = await service.issueKey({ owner: 'ann', name: 'secret-maker' });
  next = shard();
  for (const alias of ['sale', 'jobs']) {
    const hidden = { url: `https://secret.example/${alias}`, external_id: `secret-${alias}` };
    await service.create({ alias, owner: 'ann', title: `Our ${alias}`, tags: ['spring', 'secret-tag'], ...hidden });
  }
});
afterEach(() => jest.restoreAllMocks());

describe('what a share shows', () => {
  test("it has the owner's figures, of its own links alone", async () => {
    await service.create({ alias: 'autumn', owner: 'ann' });
    await service.create({ alias: 'bobs', owner: 'bob', tags: ['spring'] });
    await send(...times(6, () => click('sale')), click('jobs'), click('autumn'), click('bobs'));
    const [ofLink, ofTag] = await Promise.all(SUBJECTS.map((subject) => share(subject)));
    expect(ofLink.url).toBe(`https://go.example/app/#/shared/${ofLink.key}`);

    const query = 'tz=Asia/Kolkata&compare=true';
    const { by_day, top_countries } = (await service.api('GET', `/v1/links/sale/stats?${query}`)).body;
    expect((await open(ofLink, query)).body).toMatchObject({
      ...{ total_clicks: 6, by_day, top_countries, previous: { total_clicks: 0 } },
      link: { short_url: 'https://go.example/sale', title: 'Our sale' },
    });
    expect((await open(ofTag)).body).toMatchObject({
      ...{ tag: 'spring', total_clicks: 7 },
      top_links: [
        { short_url: 'https://go.example/sale', title: 'Our sale', clicks: 6 },
        { short_url: 'https://go.example/jobs', title: 'Our jobs', clicks: 1 },
      ],
    });
    const rows = parse((await open(ofTag, 'format=csv')).text);
    expect(rows.map((row) => row.slice(0, 4))).toContainEqual(['link', 'https://go.example/sale', '6', 'Our sale']);
    expect((await open(ofLink, 'format=csv')).text).toContain('report,code,,sale');
  });

  test.each(SUBJECTS)('no answer for %j has a destination, an external id or a single click', async (subject) => {
    await edit('jobs', { title: 'https://secret.example/jobs' });
    const alone = { referrer: 'https://secret-referrer.example/', country: 'IS', logData: 'sale default\tSecretville' };
    const sent = await send(
      ...times(9, () => click('sale', { logData: 'sale secret-variant' })),
      click('sale', alone),
      click('jobs'),
    );
    const own = (await service.api('GET', '/v1/stats?tag=spring', ann)).text;
    for (const part of ['secret-variant', 'secret-referrer', 'Secretville', 'secret-sale', 'secret.example', '"IS"']) {
      expect(own).toContain(part);
    }

    const shared = await share({ ...subject, name: 'secret-name' });
    const day = new Date(Date.now() - DAY).toISOString().slice(0, 10);
    for (const format of ['json', 'csv']) {
      for (const query of ['', 'compare=true', `from=${day}&to=${day}&interval=hour`]) {
        const { status, text } = await open(shared, `${query}&format=${format}`);
        expect(status).toBe(200);
        expect(text).not.toMatch(/secret|\bann\b/i);
        expect(text).not.toMatch(/\bIS\b/);
        for (const { id, at } of sent.listEvents())
          expect([text.includes(id), text.includes(at)]).toEqual([false, false]);
      }
    }
  });

  test.each([...clickFilterNames, 'link', 'tag', 'owner'])(
    'the filter %s is refused, also for a file',
    async (name) => {
      const shared = await share({ tag: 'spring' });
      for (const format of ['json', 'csv']) {
        const { status, body } = await open(shared, `${name}=true&format=${format}`);
        expect([status, body.issues[0].path, body.issues[0].code]).toEqual([400, [name], 'unknown_field']);
      }
    },
  );

  test('rare names count as other, so that each breakdown still adds up', async () => {
    const from = (country, count) => times(count, () => click('sale', { country }));
    await send(...from('DE', 5), ...from('FR', 4), ...from('IS', 1));
    expect((await open(await share({ link: 'sale' }))).body.top_countries).toEqual([
      { country: 'DE', clicks: 5 },
      { country: 'other', clicks: 5 },
    ]);
  });

  test.each([
    ['shop.example/launch', null],
    ['www.shop.example', null],
    ['shop.example', null],
    ['Launch (shop.example/launch?a=1)', null],
    ['Spring sale v2.0', 'Spring sale v2.0'],
    ['Node.js jobs, A/B', 'Node.js jobs, A/B'],
  ])('the title %j is shown as %j', async (title, shown) => {
    await edit('sale', { title });
    expect((await open(await share({ link: 'sale' }))).body.link.title).toBe(shown);
  });
});

describe('how long a share works', () => {
  test('it stops at once on every instance when it is ended, which can be repeated', async () => {
    const other = await apis.fresh({ tables: service.tables });
    const shared = await share({ link: 'sale' });
    const openElsewhere = () => other.api('GET', '/v1/shared-report', { key: shared.key });
    expect((await openElsewhere()).status).toBe(200);
    for (let time = 0; time < 2; time++)
      expect((await service.api('DELETE', `/v1/shares/${shared.id}`, ann)).status).toBe(204);
    expect(await openElsewhere()).toMatchObject({ status: 401, text: expect.stringContaining('no longer shared') });
    expect(await listIds()).toEqual([]);
  });

  test('it says when it has expired, and when its key is cut short', async () => {
    const end = Date.now() + DAY;
    const shared = await share({ link: 'sale', expires_at: new Date(end).toISOString() });
    expect((await open({ key: shared.key.slice(0, -1) })).body.message).toMatch(/not known.*copied/);
    expect((await open(shared)).body.expires_at).toBe(shared.expires_at);
    jest.spyOn(Date, 'now').mockReturnValue(end);
    expect(await open(shared)).toMatchObject({ status: 401, text: expect.stringContaining('expired') });
    expect(await listIds()).toEqual([]);
  });

  test.each([
    ['deleted', () => service.api('DELETE', '/v1/links/sale'), 200, 3],
    ['erased', () => service.api('DELETE', '/v1/links/sale?erase=true'), 401, 1],
    ['handed over', () => edit('sale', { owner: 'bob' }), 401, 1],
    ['handed over and back', () => edit('sale', { owner: 'bob' }).then(() => edit('sale', { owner: 'ann' })), 401, 3],
    ['untagged', () => edit('sale', { tags: [] }), 200, 1],
  ])("once its link is %s, a link's share and a tag's follow", async (_, change, status, tagClicks) => {
    await send(click('sale'), click('sale'), click('jobs'));
    const [ofLink, ofTag] = await Promise.all(SUBJECTS.map((subject) => share(subject)));
    await change();
    expect((await open(ofLink)).status).toBe(status);
    expect((await listIds()).includes(ofLink.id)).toBe(status === 200);
    const { body, text } = await open(ofTag);
    expect([body.total_clicks, text.includes('sale')]).toEqual([tagClicks, tagClicks === 3]);
  });

  test.each([
    ['', 401],
    ['?keep_shares=true', 200],
  ])("after its maker's key is revoked with %j it answers %i, and a colleague's works", async (query, status) => {
    const theirs = await share({ link: 'sale' });
    const colleagues = await share({ link: 'sale' }, await service.issueKey({ owner: 'ann' }));
    await service.api('DELETE', `/v1/keys/${ann.id}${query}`);
    expect([(await open(theirs)).status, (await open(colleagues)).status]).toEqual([status, 200]);
  });
});

describe('making and listing', () => {
  test.each([
    [{}, 'link', 'required'],
    [{ link: 'sale', tag: 'spring' }, 'link', 'not_allowed'],
    [{ tag: 'sprnig', owner: 'ann' }, 'tag', 'invalid'],
    [{ tag: 'spring' }, 'tag', 'invalid'],
    [{ tag: ' ' }, 'tag', 'empty'],
    [{ tag: 'spring', owner: '*' }, 'owner', 'reserved'],
    [{ link: 'sale', expires_at: '2020-01-01' }, 'expires_at', 'too_early'],
  ])('%j is refused', async (fields, field, code) => {
    const { status, body } = await tryShare(fields, {});
    expect([status, body.issues[0].path, body.issues[0].code]).toEqual([400, [field], code]);
  });

  test("an admin's share is the link's owner's, and its key is neither listed nor stored", async () => {
    const { key, url, ...listed } = await share({ link: 'sale', name: 'Acme' }, {});
    expect((await service.api('GET', '/v1/shares', ann)).body.shares).toEqual([listed]);
    expect([await listIds('', {}), await listIds('owner=*', {})]).toEqual([[], [listed.id]]);
    expect(JSON.stringify(await service.tables.control.list('share'))).not.toContain(key.slice(-20));
  });

  test('racing requests cannot pass the limit, and a share that no longer works frees its place', async () => {
    jest.replaceProperty(shareLimits, 'perOwner', 3);
    const answers = await Promise.all(times(5, () => tryShare({ link: 'sale' })));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 201, 409, 409]);
    await edit('sale', { owner: 'bob' });
    const { id } = await share({ link: 'jobs' });
    expect(await listIds()).toEqual([id]);
  });

  test('each share has its own limit of reads', async () => {
    jest.replaceProperty(shareLimits, 'readsPerHour', 2);
    const [busy, quiet] = await Promise.all(SUBJECTS.map((subject) => share(subject)));
    const statuses = [];
    for (const each of [busy, busy, busy, quiet]) statuses.push((await open(each)).status);
    expect(statuses).toEqual([200, 200, 429, 200]);
  });
});
