import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createWebhook, startReceiver } from '../../support/receiver.js';
import { useService } from '../../support/service.js';

const service = useService({ manualClock: true });
const { api, create, issueKey } = service;
const keys = {};
let receiver, webhook;
const URL = 'https://example.com/private';

/** Each request, with what another owner's key and the link's own author get. */
const ROUTES = [
  ['POST /v1/links', { url: URL, owner: 'victim' }, 403, 403],
  ['POST /v1/links/batch', { links: [] }, 200, 200],
  ['GET /v1/links?owner=victim', undefined, 403, 403],
  ['GET /v1/links?owner=victim&external_id=1', undefined, 403, 403],
  ['GET /v1/links?owner=*', undefined, 403, 403],
  ['GET /v1/links/{code}', undefined, 404, 200],
  ['GET /v1/links/{code}/stats', undefined, 404, 200],
  ['GET /v1/links/{code}/history', undefined, 404, 200],
  ['GET /v1/links/{code}/qr', undefined, 404, 200],
  ['PATCH /v1/links/{code}', { url: 'https://evil.example/' }, 404],
  ['PATCH /v1/links/{code}', { owner: 'other' }, 404, 403],
  ['DELETE /v1/links/{code}', undefined, 404],
  ['DELETE /v1/links/{code}?erase=true', undefined, 403, 403],
  ['POST /v1/links/{code}/restore', undefined, 404, 200],
  ['PUT /v1/links/{code}/moderation', { state: 'clear', reason: 'Mine' }, 403, 403],
  ['GET /v1/stats?owner=victim', undefined, 403, 403],
  ['GET /v1/stats?owner=*', undefined, 403, 403],
  ['GET /v1/tags?owner=victim', undefined, 403, 403],
  ['GET /v1/domains', undefined, 200, 200],
  ['GET /v1/me', undefined, 200, 200],
  ['POST /v1/keys', { owner: 'other', role: 'admin' }, 403, 403],
  ['GET /v1/keys', undefined, 403, 403],
  ['DELETE /v1/keys/{id}', undefined, 403, 403],
  ['POST /v1/webhooks', { url: 'http://127.0.0.1/', events: ['link.clicked'], owner: 'victim' }, 403, 403],
  ['GET /v1/webhooks?owner=victim', undefined, 403, 403],
  ['GET /v1/webhooks?owner=*', undefined, 403, 403],
  ['GET /v1/webhooks/{id}/deliveries', undefined, 404, 200],
  ['POST /v1/webhooks/{id}/test', undefined, 404, 200],
  ['POST /v1/webhooks/{id}/resume', undefined, 404, 200],
  ['DELETE /v1/webhooks/{id}', undefined, 404],
  ['GET /v1/reports', undefined, 403, 403],
  ['GET /v1/blocklist', undefined, 403, 403],
  ['PUT /v1/blocklist/{domain}', undefined, 403, 403],
  ['DELETE /v1/blocklist/{domain}', undefined, 403, 403],
].map(([request, body, other, own]) => ({ request, body, other, own }));
const PUBLIC = ['GET /v1/health', 'GET /v1/openapi.json', 'POST /v1/reports', 'POST /v1/unlock'];

const STATE = [
  '/v1/links?owner=*',
  '/v1/links/target/history',
  '/v1/keys',
  '/v1/reports',
  '/v1/blocklist',
  '/v1/webhooks?owner=*',
];
const state = () => Promise.all(STATE.map(async (path) => (await api('GET', path)).body));

beforeAll(async () => {
  for (const owner of ['author', 'other']) keys[owner] = await issueKey({ owner });
  await create({ url: URL, alias: 'target' }, keys.author);
  receiver = await startReceiver();
  webhook = await createWebhook(service, { url: receiver.url, events: ['link.clicked'] }, keys.author);
  await api('PUT', '/v1/blocklist/listed.example');
  keys.revoked = await issueKey({ owner: 'author', role: 'admin' });
  expect((await api('GET', '/v1/me', keys.revoked)).status).toBe(200);
  await api('DELETE', `/v1/keys/${keys.revoked.id}`);
  await service.advance(10);
  expect((await api('GET', '/v1/me', keys.revoked)).status).toBe(401);
});

afterAll(() => receiver?.down());

test('the table has every route of the API', async () => {
  const { paths } = (await api('GET', '/v1/openapi.json')).body;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(new Set([...ROUTES.map(({ request }) => request.split('?')[0]), ...PUBLIC])).toEqual(new Set(routes));
});

test.each(ROUTES)('$request gives nothing away', async ({ request, body, other, own }) => {
  const [method, template] = request.split(' ');
  const { id } = template.startsWith('/v1/webhooks') ? webhook : keys.author;
  const values = { code: 'target', id, domain: 'listed.example' };
  const path = template.replace(/\{(\w+)\}/, (_, name) => values[name]);
  const forged = keys.author.key.slice(0, -8) + '00000000';
  const before = await state();

  const answers = [];
  for (const key of [null, '', forged, keys.revoked.key, keys.other.key])
    answers.push(await api(method, path, { key, body }));
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 401, other]);
  expect(answers.map(({ text }) => text).join()).not.toContain(URL);
  if (own) expect((await api(method, path, { key: keys.author.key, body })).status).toBe(own);
  expect(await state()).toEqual(before);
});

test("a batch item cannot name another owner, and an owner's keys share its links", async () => {
  const body = { links: [{ url: URL, owner: 'author' }] };
  expect((await api('POST', '/v1/links/batch', { body, ...keys.other })).body.results[0].status).toBe(403);
  expect((await api('GET', '/v1/links/target', await issueKey({ owner: 'author' }))).status).toBe(200);
});

test('a key is listed without its secret', async () => {
  const { text, body } = await api('GET', '/v1/keys');
  expect(body.keys).toContainEqual({ ...keys.author, key: undefined });
  expect(text).not.toMatch(/sl_|hash/);
});
