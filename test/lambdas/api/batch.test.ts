import { afterEach, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { WebRisk } from '../../../lambdas/core/abuse/web-risk.js';
import { DryRunTable } from '../../../lambdas/core/links/dry-run-table.js';
import { expr } from '../../../lambdas/core/platform/expression.js';
import { useApi } from '../../support/api.js';

const apis = useApi();
const url = 'https://example.com/';
afterEach(() => jest.restoreAllMocks());

async function send(service, links, { dry_run, ...options } = {}) {
  const { status, body } = await service.api('POST', '/v1/links/batch', { body: { links, dry_run }, ...options });
  expect(status).toBe(200);
  return body.results;
}

const listStatuses = (results) => results.map(({ status }) => status);

async function readEverything({ tables: { links, control }, queued }) {
  return JSON.stringify([(await links.scan({})).items, (await control.scan({})).items, queued]);
}

/** Ann's key, on a service that has something in the way of each kind of create. */
async function prepare() {
  const service = await apis.fresh({ config: { domains: [{ name: 'any.example', ignoreCase: true }] } });
  const { key } = await service.issueKey({ owner: 'ann', name: 'Ann' });
  const hook = { url: 'http://127.0.0.1:9/', events: ['link.created'] };
  expect((await service.api('POST', '/v1/webhooks', { key, body: hook })).status).toBe(201);
  await service.api('PUT', '/v1/blocklist/evil.example');
  await send(service, [
    { url, alias: 'bobs', owner: 'bob' },
    { url, alias: 'erased', owner: 'ann' },
  ]);
  await service.api('DELETE', '/v1/links/erased?erase=true');
  const links = [
    { url },
    { url, alias: 'mine', external_id: 'held', idempotency_key: 'used' },
    { url, alias: 'deleted', external_id: 'gone', deleted: true },
    { url, reuse_existing: true },
  ];
  const [{ link: removed }] = await send(service, links, { key });
  // As DynamoDB's TTL would.
  await service.tables.links.delete({ code: removed.code });
  return { service, key, removed: removed.code };
}

const sometimes = (freq, ...values) => fc.option(fc.constantFrom(...values), { freq, nil: undefined });
const rarely = (...values) => fc.constantFrom(...values, ...Array(8 * values.length).fill(undefined));
const ALIASES = ['bobs', 'erased', 'mine', 'deleted', 'REMOVED', 'admin', 'a b', 'new', 'NEW', 'k0dak001', 'KODAKOOL'];

const anyItem = fc
  .record({
    url: fc.constantFrom(url, 'example.com', `${url}b`, 'example.com/b'),
    badUrl: rarely('https://evil.example/', 'https://go.example/mine'),
    alias: sometimes(2, ...ALIASES),
    domain: rarely('any.example', 'any.example', 'unknown.example'),
    external_id: sometimes(2, 'held', 'gone', 'x', 'y'),
    idempotency_key: fc.constantFrom('used', 'one', undefined, undefined, undefined, undefined),
    reuse_existing: sometimes(2, true),
    max_clicks: rarely(1),
    deleted: rarely(true),
    owner: rarely('bob'),
  })
  .map(({ badUrl, ...item }) => ({
    ...item,
    url: badUrl ?? item.url,
    code_style: item.alias === 'k0dak001' ? 'spoken' : undefined,
  }));

test('a dry run gives each item the result of the real run, and changes nothing', async () => {
  const seen = new Set();
  const summarise = ({ status, error, issues = [] }) => [status, error, ...issues.map(({ path }) => path)].join(' ');
  const batches = fc.array(fc.array(anyItem, { minLength: 12, maxLength: 16 }), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(batches, async (batches) => {
    const { service, key, removed } = await prepare();
    for (const items of batches) {
      const links = items.map((item) => (item.alias === 'REMOVED' ? { ...item, alias: removed } : item));
      const before = await readEverything(service);
      const preview = await send(service, links, { key, dry_run: true });
      expect(await readEverything(service)).toBe(before);
      const results = await send(service, links, { key });
      expect(preview.map(summarise)).toEqual(results.map(summarise));
      for (const [at, { link }] of preview.entries()) if (link) expect(link.id).toBe(results[at].link.id);
      for (const { status, error } of results) seen.add(error ?? status);
    }
  });
  await fc.assert(property, { seed: 25, numRuns: 3, endOnFailure: true });
  const errors = ['alias_conflict', 'external_id_conflict', 'idempotency_key_reused', 'reserved_alias', 'blocked_url'];
  expect([...seen]).toEqual(expect.arrayContaining([200, 201, 'forbidden', 'invalid_alias', ...errors]));
});

test('of the items that differ only in a spelling, the first one wins', async () => {
  const service = await apis.fresh();
  // A password makes an item slow.
  const links = [
    { url, alias: 'k0dak001', code_style: 'spoken', password: 'secret' },
    { url: `${url}other`, alias: 'KODAKOOL' },
    { url: 'example.com', reuse_existing: true, idempotency_key: 'slower' },
    { url, reuse_existing: true },
    { url, alias: 'k0dak001', password: 'secret' },
    { url, alias: 'k0dak001', password: 'another' },
  ];
  for (const dry_run of [true, false]) {
    expect(listStatuses(await send(service, links, { dry_run }))).toEqual([201, 409, 201, 200, 200, 409]);
  }
});

test('a dry run shows no code that is yet to be generated', async () => {
  const links = [
    { url, external_id: 'x' },
    { url, external_id: 'x' },
    { url: `${url}other`, external_id: 'x' },
    { url, alias: 'sale' },
  ];
  const [created, reused, refused, alias] = await send(await apis.fresh(), links, { dry_run: true });
  expect([created, reused]).toEqual([201, 200].map((status) => ({ status, link: null })));
  expect(refused.issues).toEqual([{ path: ['external_id'], code: 'taken', message: expect.any(String) }]);
  expect(alias).toMatchObject({ status: 201, link: { short_url: 'https://go.example/sale', version: 1 } });
});

test('a dry run buys no lookup, and is not held to the rate limit', async () => {
  const lookUp = jest.spyOn(WebRisk.prototype, 'lookUp').mockResolvedValue('clean');
  const service = await apis.fresh({ config: { createsPerHour: 1 }, webRisk: { key: async () => 'unused' } });
  const { key } = await service.issueKey({ owner: 'ann', name: 'Ann' });
  expect(listStatuses(await send(service, [{ url }, { url }], { key, dry_run: true }))).toEqual([201, 201]);
  expect(lookUp).not.toHaveBeenCalled();
  expect(listStatuses(await send(service, [{ url }, { url }], { key })).sort()).toEqual([201, 429]);
  expect(lookUp).toHaveBeenCalledTimes(1);
});

test("a dry run's table refuses what it cannot hold back or evaluate", async () => {
  const table = new DryRunTable((await apis.fresh()).tables.links, ['code']);
  await expect(table.update({ code: 'a' }, expr`SET title = ${'x'}`)).rejects.toThrow('can only get, put and delete');
  await expect(table.put({ code: 'a' }, expr`version <> ${1}`)).rejects.toThrow('cannot evaluate');
});

test('an item may start deleted, and an admin’s may start blocked or flagged', async () => {
  const service = await apis.fresh();
  const { key } = await service.issueKey({ owner: 'ann', name: 'Ann' });
  const links = [
    { url, deleted: true },
    { url, moderation: 'flagged', disabled: true },
    { url, moderation: 'blocked', deleted: true },
  ];
  const statuses = (await send(service, links)).map(({ link }) => link.statuses);
  expect(statuses).toEqual([['deleted'], ['disabled', 'flagged'], ['deleted', 'blocked']]);
  const results = await send(service, links, { key });
  expect(listStatuses(results)).toEqual([201, 403, 403]);
  expect((await service.api('POST', `/v1/links/${results[0].link.id}/restore`, { key })).body.status).toBe('active');
});

test('with its idempotency key, an item that is sent again is still 201, also if its link is not live', async () => {
  const service = await apis.fresh();
  const links = [{}, { expires_at: '2020-01-01' }, { deleted: true, external_id: 'x' }].map((fields, at) => ({
    ...{ url, alias: `row-${at}`, idempotency_key: `run-${at}` },
    ...fields,
  }));
  await send(service, links);
  expect(listStatuses(await send(service, links))).toEqual([201, 201, 201]);
});
