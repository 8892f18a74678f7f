import { afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { limits } from '../../../lambdas/contract/limits.js';
import { History } from '../../../lambdas/core/links/history.js';
import { ApiClient } from '../../../lib/clients/sdk/api-client.js';
import { lookUpLinks } from '../../../lib/clients/sdk/batch-requests.js';
import { useApi } from '../../support/api.js';

const apis = useApi();
let service, ann, viewer;

beforeAll(async () => {
  service = await apis.fresh({ config: { domains: [{ name: 'any.example', ignoreCase: true }] } });
  ann = (await service.issueKey({ owner: 'ann', name: 'Ann' })).key;
  viewer = (await service.issueKey({ owner: 'ann', name: 'Viewer', role: 'viewer' })).key;
});
afterEach(() => jest.restoreAllMocks());

const post = (links, key = ann) => service.api('POST', '/v1/links/lookup', { key, body: { links } });
const lookUp = async (links, key) => (await post(links, key)).body.results;
const NOTHING = { link: null, at_version: null };

/** Through the client, which asks again for what an answer left out. */
function lookUpAll(links) {
  const transport = ({ method, url, ...request }) => service.send(method, url.pathname, request);
  return lookUpLinks(new ApiClient({ origin: service.url, key: ann }, transport), links);
}

test('finds links by id and by external id, in order, and reads no clicks', async () => {
  const { id } = await service.create({ alias: 'café/menu', external_id: '+4915' }, { key: ann });
  await service.api('DELETE', `/v1/links/${id}`);
  const reads = jest.spyOn(service.tables.clicks.client, 'send');
  const found = { link: { id, status: 'deleted', version: 2, clicks_unavailable: true }, at_version: null };
  const wanted = [{ id }, { id: 'unknown' }, { external_id: '+4915' }, { id: 'no id' }, { id }];
  expect(await lookUp(wanted, viewer)).toMatchObject([found, NOTHING, found, NOTHING, found]);
  expect(JSON.stringify(reads.mock.calls.map(([{ input }]) => input))).not.toContain(service.tables.clicks.name);
});

test("another owner's link is not found, and only those who may create learn that its code is taken", async () => {
  await service.create({ alias: 'bobs', owner: 'bob', external_id: 'b' });
  const { id: lower } = await service.create({ alias: 'sale', owner: 'bob', domain: 'any.example' });
  await service.create({ alias: 'erased', owner: 'ann' });
  await service.api('DELETE', '/v1/links/erased?erase=true');
  const { code } = await service.create({ owner: 'ann' });
  await service.tables.links.delete({ code });

  const upper = `~${Buffer.from('any.example:SALE').toString('base64url')}`;
  const taken = ['bobs', lower, upper, 'erased', code].map((id) => ({ id, version: 1 }));
  expect(await lookUp(taken)).toEqual(taken.map(() => ({ ...NOTHING, taken: true })));
  expect(await lookUp(taken, viewer)).toEqual(taken.map(() => NOTHING));
  const others = [{ id: 'BOBS' }, { external_id: 'b' }, { external_id: 'b', owner: 'bob' }];
  expect(await lookUp(others)).toEqual([NOTHING, NOTHING, NOTHING]);
  expect(await lookUp(others, service.adminKey)).toMatchObject([NOTHING, NOTHING, { link: { id: 'bobs' } }]);
});

test('gives a link as the API showed it at each of its versions', async () => {
  const shown = [await service.create({ title: 'First', tags: ['a'] }, { key: ann })];
  const path = `/v1/links/${shown[0].id}`;
  for (const [method, ending, body] of [
    ['PATCH', '', { url: 'https://example.com/2', title: null, password: 'secret' }],
    ['PATCH', '', { disabled: true, tags: [], expires_at: '2931-01-01' }],
    ['PUT', '/moderation', { state: 'flagged', reason: 'Spam' }],
    ['PATCH', '', { password: null, title: 'Last' }],
    ['DELETE', ''],
  ]) {
    await service.api(method, path + ending, { body });
    shown.push((await service.api('GET', path)).body);
  }
  const results = await lookUp([1, 2, 3, 4, 5, 6, 7].map((version) => ({ id: shown[0].id, version })));
  const expected = shown.map((link) => ({ ...link, clicks_unavailable: true }));
  expect(results.map(({ at_version }) => at_version)).toEqual([...expected, null]);
  expect(results[0].link).toEqual(expected[5]);
});

test('one request reads a bounded part of the history', async () => {
  const { id } = await service.create({}, { key: ann });
  await service.tables.links.setAttributes({ code: id }, { version: 3000 });
  const listSince = jest.spyOn(History.prototype, 'listSince').mockResolvedValue([]);
  const wanted = [1, 1500, 1500].map((version) => ({ id, version }));
  expect((await lookUp(wanted)).map(({ too_old }) => too_old)).toEqual([true, undefined]);
  expect(listSince).toHaveBeenCalledTimes(1);
  expect(await lookUpAll(wanted)).toHaveLength(3);
});

test('an answer that would be too large is cut, and the client asks for the rest', async () => {
  const wanted = [];
  for (const alias of ['one', 'two', 'three']) wanted.push({ id: (await service.create({ alias }, { key: ann })).id });
  jest.replaceProperty(limits, 'pageBytes', 1);
  expect(await lookUp(wanted)).toHaveLength(1);
  expect((await lookUpAll(wanted)).map(({ link }) => link.id)).toEqual(['one', 'two', 'three']);
});

test.each([
  [[{}], ['links', 0]],
  [[{ id: 'a', external_id: 'b' }], ['links', 0]],
  [[{ id: 'a', owner: 'bob' }], ['links', 0]],
  [[{ id: 'a', version: 0 }], ['links', 0, 'version']],
  [Array(101).fill({ id: 'a' }), ['links']],
])('bad request %# is refused', async (links, path) => {
  expect(await post(links)).toMatchObject({ status: 400, body: { issues: [{ path }] } });
});
