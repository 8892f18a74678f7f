// What `q` finds. The rules for words have their own tests, with the contract.
import { expect, test } from '@jest/globals';
import { useService } from '../../support/service.js';

const service = useService({ env: { SHORTLINK_DOMAINS: JSON.stringify([{ name: 'b.localhost', ignoreCase: true }]) } });
const { api, create, issueKey } = service;
const list = async (query, caller) => (await api('GET', `/v1/links?${new URLSearchParams(query)}`, caller)).body;
const find = async (query, caller) => (await list(query, caller)).links.map(({ id }) => id);

test('words are found in any order, without accents, in tags and in a host as it was typed', async () => {
  const { id } = await create({ url: 'bücher.example/neu', title: 'Zanzibar summer Café', tags: ['brochures'] });
  for (const q of ['cafe zanzibar', 'brochure', 'bücher.example']) expect([q, await find({ q })]).toEqual([q, [id]]);
});

test.each([{}, { domain: 'b.localhost' }])('a pasted short URL finds its link: %j', async (fields) => {
  const { id, short_url } = await create({ alias: 'menü/2027', ...fields });
  const bare = decodeURI(short_url).replace('http://', '');
  for (const q of [short_url, bare, ` ${bare}/ `, `${short_url}+`, `<${short_url}?qr#top>`, `${bare}.`])
    expect([q, await find({ q })]).toEqual([q, [id]]);
  expect(await find({ q: bare.replace('menü', 'MENÜ') })).toEqual(fields.domain ? [id] : []);
  expect(await find({ q: 'https://other.example/menü/2027' })).toEqual([]);
});

test("a pasted short URL obeys the other filters, and never finds another owner's link", async () => {
  const { id, short_url: q } = await create({ tags: ['Print'], external_id: 'e1' });
  expect(await find({ q }, await issueKey({ owner: 'bob' }))).toEqual([]);
  expect(await find({ q, owner: 'bob' })).toEqual([]);
  expect(await find({ q, tag: 'web' })).toEqual([]);
  expect(await find({ q, owner: '*', tag: 'print' })).toEqual([id]);
  expect(await find({ q, external_id: 'e1' })).toEqual([id]);
  await api('DELETE', `/v1/links/${id}`);
  expect([await find({ q }), await find({ q, status: 'deleted' })]).toEqual([[], [id]]);
});

test('a pasted short URL comes first and once, and links that mention it follow', async () => {
  const { id, short_url: q } = await create();
  await api('PATCH', `/v1/links/${id}`, { body: { title: q } });
  const other = await create({ title: `Replaces ${q}` });
  expect(await find({ q })).toEqual([id, other.id]);
  const first = await list({ q, limit: 1 });
  const second = await list({ q, limit: 1, cursor: first.next_cursor });
  expect([first.links, second.links, second.next_cursor]).toMatchObject([[{ id }], [{ id: other.id }], null]);
});

test('a pasted short URL is on the first page, behind however many newer links', async () => {
  const { id, short_url: q } = await create();
  const links = Array(100).fill({ url: 'https://example.com/' });
  for (let batch = 0; batch < 11; batch++) await api('POST', '/v1/links/batch', { body: { links } });
  expect(await find({ q: id })).toEqual([]);
  expect(await find({ q })).toEqual([id]);
});
