// Further domains, and the spellings of codes.
import { expect, test } from '@jest/globals';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const [A, B] = ['a.localhost', 'b.localhost'];
const APP_LINKS = { applinks: { details: [{ appIDs: ['TEAM.app'], comment: 'é'.repeat(5000) }] } };

const service = useService({
  manualClock: true,
  env: {
    SHORTLINK_CODE_STYLE: 'readable',
    SHORTLINK_WELL_KNOWN: '{"assetlinks.json":[{"site":"default"}]}',
    SHORTLINK_DOMAINS: JSON.stringify([
      { name: A, homeUrl: 'https://a.example/', fallbackUrl: 'https://old.example/find?path={code}' },
      { name: B, ignoreCase: true, wellKnown: { 'apple-app-site-association': APP_LINKS } },
    ]),
  },
});
const { api, create, clicksOn } = service;
const visit = (path, host) => service.visit(path, { headers: host && { host } });
const post = (fields, options) =>
  api('POST', '/v1/links', { body: { url: 'https://example.com/', ...fields }, ...options });
const list = async (query) => (await api('GET', `/v1/links?${query}`)).body;

test('the domains are listed, and a link can have no other', async () => {
  expect((await api('GET', '/v1/domains')).body.domains).toEqual([
    { name: '127.0.0.1', default: true },
    { name: A, default: false },
    { name: B, default: false, ignore_case: true },
  ]);
  for (const domain of [' A.Localhost. ', 'https://a.localhost/']) expect((await create({ domain })).domain).toBe(A);
  expect((await post({ domain: 'c.localhost' })).body.message).toMatch(/"c.localhost".*a.localhost, b.localhost/);
  expect((await post({ url: `https://${B}/jobs` })).body.message).toMatch(/points at this service/);
  const { id } = await create({ domain: '127.0.0.1' });
  expect((await api('PATCH', `/v1/links/${id}`, { body: { domain: A } })).status).toBe(400);
});

test('jobs on two domains are two links, with their own stats, history, purges and reports', async () => {
  const first = await create({ alias: 'jobs', url: 'https://example.com/first' });
  const second = await create({ alias: 'jobs', url: 'https://example.com/second', domain: A });
  expect([first.id, second.short_url]).toEqual(['jobs', `${service.url.replace('127.0.0.1', A)}/jobs`]);
  for (const host of [undefined, A, A]) await visit('/jobs', host);
  expect((await visit('/jobs', B)).status).toBe(404);
  await eventually(async () => expect([await clicksOn(first.id), await clicksOn(second.id)]).toEqual([1, 2]));

  await api('PATCH', `/v1/links/${second.id}`, { body: { url: 'https://example.com/changed' } });
  await service.advance(15);
  expect((await visit('/jobs', A)).headers.location).toBe('https://example.com/changed');
  expect((await visit('/jobs')).headers).toMatchObject({ location: first.url, 'x-cache': 'Hit from cloudfront' });
  const histories = await Promise.all([first, second].map(({ id }) => api('GET', `/v1/links/${id}/history`)));
  expect(histories.map(({ body }) => body.history.length)).toEqual([1, 2]);

  const [, fromPreview] = /name="link" value="(.*?)"/.exec((await visit('/jobs+', A)).text);
  for (const link of [second.short_url, `${A}/jobs`, fromPreview, 'jobs']) {
    await api('POST', '/v1/reports', { key: null, body: { link, reason: 'Spam' } });
  }
  const page = (await api('GET', '/v1/reports?limit=1')).body;
  const rest = (await api('GET', `/v1/reports?cursor=${page.next_cursor}`)).body;
  expect([...page.reports, ...rest.reports]).toMatchObject([
    { id: second.id, count: 3 },
    { id: first.id, count: 1 },
  ]);

  await api('DELETE', `/v1/links/${second.id}?erase=true`);
  await service.advance(15);
  expect([(await visit('/jobs', A)).status, (await visit('/jobs')).status]).toEqual([410, 302]);
  expect((await api('GET', '/v1/reports')).body.reports).toMatchObject([{ id: first.id }]);
  expect(await clicksOn(first.id)).toBeGreaterThan(0);
});

test('a list takes a domain, and pages through any kind of code', async () => {
  const made = [];
  for (const [alias, domain] of [
    ['x/1', A],
    ['ü', undefined],
    ['x/1', undefined],
    ['ü', A],
  ]) {
    made.push((await create({ alias, domain, owner: 'lister' })).id);
    await service.advance(1);
  }
  const seen = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await list(`owner=lister&limit=1&cursor=${cursor}`);
    seen.push(...page.links.map(({ id }) => id));
    cursor = page.next_cursor;
  }
  expect(seen).toEqual(made.toReversed());
  expect((await list(`owner=lister&domain=${A}`)).links.map(({ id }) => id)).toEqual([made[3], made[0]]);
  expect((await list('owner=lister&domain=127.0.0.1')).links.map(({ id }) => id)).toEqual([made[2], made[1]]);
});

test('reuse_existing finds a link on its own domain only', async () => {
  const reuse = async (domain) =>
    (await post({ url: 'https://example.com/reused', reuse_existing: true, domain })).body.id;
  const ids = [await reuse(), await reuse(A)];
  expect([new Set(ids).size, await reuse(), await reuse(A)]).toEqual([2, ...ids]);
});

test('each domain has its own home page, fallback and files', async () => {
  expect([(await visit('/', A)).headers.location, (await visit('/', B)).headers.location]).toEqual([
    'https://a.example/',
    '/app/',
  ]);
  expect((await visit('/docs/a+b&c', A)).headers.location).toBe('https://old.example/find?path=docs/a%2Bb%26c');
  expect((await visit('/a/..%2F..%2Fadmin', A)).status).toBe(404);
  expect(await visit('/.well-known/apple-app-site-association', B)).toMatchObject({
    status: 200,
    headers: { 'content-type': 'application/json' },
    body: APP_LINKS,
  });
  expect((await visit('/.well-known/assetlinks.json')).body).toEqual([{ site: 'default' }]);
  expect((await visit('/.well-known/assetlinks.json', B)).status).toBe(404);
});

test.each(['café', 'guide.pdf', 'docs/setup', '日本語/メニュー', 'हिन्दी', 'v1.2', '𠮷'.repeat(64)])(
  'the alias %s is made, followed, counted and taken down in either normal form',
  async (alias) => {
    const made = await post({ alias: alias.normalize('NFD') });
    const { id, code, short_url } = made.body;
    expect([code, made.headers.location, encodeURIComponent(id)]).toEqual([alias, `/v1/links/${id}`, id]);
    const paths = [new URL(short_url).pathname, encodeURI(`/${alias.normalize('NFD')}`), encodeURI(`/${alias}).`)];
    const statuses = async () => (await Promise.all(paths.map((path) => visit(path)))).map(({ status }) => status);
    expect(await statuses()).toEqual([302, 302, 302]);
    await eventually(async () => expect(await clicksOn(id)).toBe(3));
    expect((await post({ alias, url: 'https://other.example/' })).body.suggestions).toHaveLength(3);
    await api('DELETE', `/v1/links/${id}`);
    await service.advance(15);
    expect(await statuses()).toEqual([410, 410, 410]);
  },
);

test.each([
  ...['a?b', 'a#b', 'a%20b', 'a+', 'a b', 'a:b', 'a//b', 'a/./b', 'a/../b', '/a', 'a/', '.a', 'a.', '..', '~YQ'],
  ...['a\u200bb', 'a\ufe0f', '\u3164', '\u0301a', '😀', '.well-known/assetlinks.json', 'é'.repeat(65)],
])('the alias %j is invalid', async (alias) => expect((await post({ alias })).body.error).toBe('invalid_alias'));

test("the service's own paths are reserved, and so is what lies under a reserved word", async () => {
  const author = await service.issueKey({ owner: 'ann' });
  for (const alias of ['v1/links', 'App/x', 'robots.txt', 'favicon.ico']) {
    expect((await post({ alias })).body.error).toBe('reserved_alias');
  }
  expect((await post({ alias: 'login/reset' }, author)).body.error).toBe('reserved_alias');
});

test('with ignoreCase an alias is found, counted and purged in any case, and is taken in all', async () => {
  const { id, code } = await create({ alias: 'Été-Sale', domain: B });
  expect(code).toBe('été-sale');
  const paths = ['/ÉTÉ-SALE', '/Été-Sale', '/été-sale'].map(encodeURI);
  for (const path of paths) expect((await visit(path, B)).status).toBe(302);
  await eventually(async () => expect(await clicksOn(id)).toBe(3));
  expect((await post({ alias: 'ÉTÉ-sale', domain: B })).body).toMatchObject({ id, reused: true });
  expect((await post({ alias: 'ÉTÉ-sale', domain: B, url: 'https://other.example/' })).status).toBe(409);
  await api('DELETE', `/v1/links/${id}`);
  await service.advance(15);
  for (const path of paths) expect((await visit(path, B)).status).toBe(410);

  await create({ alias: 'lower', domain: A });
  expect((await visit('/LOWER', A)).status).toBe(303);
});

test('with ignoreCase a Turkish alias is found and counted with or without its dot', async () => {
  const { id, code } = await create({ alias: 'İzmir', domain: B });
  expect(code).toBe('izmir');
  for (const path of ['/izmir', '/İzmir', '/İZMİR', '/ızmır'])
    expect((await visit(encodeURI(path), B)).status).toBe(302);
  await eventually(async () => expect(await clicksOn(id)).toBe(4));
});

test.each([
  [undefined, 'readable', /^[1-9a-km-zA-HJ-NP-Z]{7}$/],
  ['default', 'default', /^[0-9a-zA-Z]{7}$/],
  ['Spoken', 'spoken', /^[0-9a-hjkmnp-tv-z]{8}$/],
  ['long', 'long', /^[0-9a-zA-Z]{11}$/],
])('code_style %s gives %s codes', async (code_style, style, pattern) => {
  const links = Array(40).fill({ url: 'https://example.com/', code_style });
  const { results } = (await api('POST', '/v1/links/batch', { body: { links } })).body;
  for (const { link } of results)
    expect(link).toMatchObject({ code: expect.stringMatching(pattern), code_style: style });
});

test('a spoken code is found and counted as it was heard, and nobody can take such a spelling', async () => {
  let link;
  do link = await create({ code_style: 'spoken' });
  while (!/0.*1.*[a-z]|1.*0.*[a-z]/.test(link.code));
  const heard = [link.code.toUpperCase(), link.code.replace('0', 'O').replace('1', 'l'), link.code.replace('1', 'I')];
  for (const alias of heard) {
    expect((await visit(`/${alias}`)).headers).toMatchObject({ location: link.url, 'x-link-code': link.code });
    expect((await post({ alias, url: 'https://other.example/' })).status).toBe(409);
  }
  await eventually(async () => expect(await clicksOn(link.id)).toBe(3));
});

test('an alias that looks spoken keeps its one spelling, unless an import says that it is', async () => {
  await create({ alias: 'he110123' });
  expect((await visit('/HELLO123')).status).toBe(404);
  await create({ alias: 'he110456', code_style: 'spoken' });
  expect((await visit('/HELLO456')).status).toBe(302);
  await api('DELETE', '/v1/links/he110456?erase=true');
  expect((await post({ alias: 'HELLO456' })).status).toBe(409);
  expect((await post({ alias: 'sale', code_style: 'spoken' })).status).toBe(400);
});
