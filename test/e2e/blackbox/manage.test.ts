import { expect, test } from '@jest/globals';
import QRCode from 'qrcode';
import { race, tally } from '../../support/client.js';
import { useService } from '../../support/service.js';

const { api, create, issueKey, visit } = useService();
const patch = (code, body, options) => api('PATCH', `/v1/links/${code}`, { body, ...options });
const read = async (path, options) => (await api('GET', `/v1/links${path}`, options)).body;
const FULL = { title: 'Menu', tags: ['food'], redirect_status: 301, forward_query: true, expires_at: '2931-01-01' };

test.each([
  [{ url: 'https://example.org/' }],
  [{ title: 'Lunch' }],
  [{ title: null }],
  [{ tags: null }, { tags: [] }],
  [{ redirect_status: null }, { redirect_status: 302 }],
  [{ forward_query: false }],
  [{ expires_at: null }],
  [{ disabled: true }, { status: 'disabled', statuses: ['disabled'] }],
  [{ owner: 'bob' }],
  [{}],
])('a PATCH of %j changes nothing else', async (body, ...[shown = body]) => {
  const link = await create(FULL);
  await patch(link.code, body);
  expect(await read(`/${link.code}`)).toEqual({
    ...link,
    ...shown,
    updated_at: expect.any(String),
    version: expect.any(Number),
  });
});

test('racing PATCHes of different fields all hold', async () => {
  const changes = [{ title: 'A' }, { tags: ['b'] }, { url: 'https://c.example/' }, { redirect_status: 307 }];
  await race(5, async () => {
    const { code } = await create();
    expect(tally(await race(4, (index) => patch(code, changes[index])))).toEqual({ 200: 4 });
    expect(await read(`/${code}`)).toMatchObject(Object.assign({}, ...changes));
  });
});

test('of racing PATCHes with one If-Match, one wins', async () => {
  const { code } = await create();
  const responses = await race(10, (index) => patch(code, { title: `${index}` }, { headers: { 'if-match': '"1"' } }));
  expect(tally(responses)).toEqual({ 200: 1, 412: 9 });
  expect((await patch(code, { title: 'x' }, { headers: { 'if-match': 'W/"2"' } })).headers.etag).toBe('"3"');
});

test('a deleted link keeps its code, takes no edit, and can be restored', async () => {
  const { code } = await create({ alias: 'poster' });
  expect(tally([await api('DELETE', '/v1/links/poster'), await api('DELETE', '/v1/links/poster')])).toEqual({ 204: 2 });
  expect((await patch(code, { title: 'x' })).body.error).toBe('link_deleted');
  await expect(create({ alias: code })).rejects.toThrow('alias_conflict');
  expect((await api('POST', '/v1/links/poster/restore')).body.status).toBe('active');
  expect((await visit('/poster')).status).toBe(302);
});

test('a link that is handed over leaves its old owner, and the history says who did what', async () => {
  const [ann, bob] = [await issueKey({ owner: 'giver' }), await issueKey({ owner: 'taker' })];
  const { code } = await create({ title: 'Old' }, ann);
  await patch(code, { title: 'New' }, ann);
  await patch(code, { owner: 'taker' });
  expect([(await read('', ann)).links, (await read(`/${code}`, ann)).error]).toEqual([[], 'link_not_found']);
  const first = await read(`/${code}/history?limit=2`, bob);
  expect(first.history).toMatchObject([
    { version: 3, by: 'admin', changes: { owner: { from: 'giver', to: 'taker' } } },
    { version: 2, by: 'giver', key_id: ann.id, changes: { title: { from: 'Old', to: 'New' } } },
  ]);
  expect(await read(`/${code}/history?cursor=${first.next_cursor}`, bob)).toMatchObject({
    history: [{ action: 'created', changes: { title: { from: null, to: 'Old' } } }],
    next_cursor: null,
  });
});

test('a list is searched, filtered and paged', async () => {
  const lister = await issueKey({ owner: 'lister' });
  const links = [
    { alias: 'l1', url: 'https://example.com/café', tags: ['Food'] },
    { alias: 'l2', title: 'CAFÉ "hours" (50%)' },
    { alias: 'l3', disabled: true, tags: ['food'] },
    { alias: 'l4' },
  ].map((fields, index) => ({ url: 'https://example.com/', created_at: `2024-01-0${index + 1}`, ...fields }));
  await api('POST', '/v1/links/batch', { body: { links }, ...lister });
  await api('DELETE', '/v1/links/l4', lister);
  const codes = async (query, caller = lister) =>
    (await read(`?${new URLSearchParams(query)}`, caller)).links.map(({ code }) => code);

  expect(await codes({})).toEqual(['l3', 'l2', 'l1']);
  expect(await codes({ q: 'Café' })).toEqual(['l2', 'l1']);
  expect(await codes({ q: '" (50%)' })).toEqual(['l2']);
  expect(await codes({ tag: 'food', status: 'active' })).toEqual(['l1']);
  expect(await codes({ status: 'deleted' })).toEqual(['l4']);
  expect(await codes({ cursor: (await read('?limit=2', lister)).next_cursor })).toEqual(['l1']);
  expect(await codes({ owner: 'lister' }, {})).toEqual(['l3', 'l2', 'l1']);
  expect(await codes({ owner: '*', q: 'hours' }, {})).toEqual(['l2']);
  expect((await read('?cursor=nonsense', lister)).message).toContain('"cursor"');
});

test('a QR code holds the short URL', async () => {
  const { code, short_url } = await create();
  expect((await api('GET', `/v1/links/${code}/qr`)).text).toBe(await QRCode.toString(short_url, { type: 'svg' }));
  expect((await api('GET', `/v1/links/${code}/qr?format=png`)).bytes.subarray(1, 4).toString()).toBe('PNG');
});
