import { beforeAll, expect, test } from '@jest/globals';
import { useApi } from '../../support/api.js';

const apis = useApi();
let service;
beforeAll(async () => (service = await apis.fresh()));

const put = (name, options) => service.api('PUT', `/v1/blocklist/${encodeURIComponent(name)}`, options);
const list = async () => (await service.api('GET', '/v1/blocklist')).body.domains;

test.each([
  ['203.0.113.0/24', 'is a range of addresses'],
  ['203.0.113.0-255', 'is a range of addresses'],
  ['203.0.113', 'would be read as the address 203.0.0.113'],
  ['https://evil.example/page', 'Give just a name such as evil.example'],
  ['co.uk', 'every site'],
])('%s is refused, and nothing is blocked', async (name, cause) => {
  const issues = [{ path: ['domain'], code: 'invalid', message: expect.stringContaining(cause) }];
  expect(await put(name)).toMatchObject({ status: 400, body: { issues } });
  expect([await list(), service.queued.rescans]).toEqual([[], []]);
});

test('an entry names who added it as the history does, and keeps that name', async () => {
  const { id, key } = await service.issueKey({ owner: 'security', name: 'Ann’s laptop', role: 'admin' });
  const author = { added_by: 'security', key_id: id, actor: 'Ann’s laptop' };
  expect((await put('named.example', { key })).body).toMatchObject(author);
  expect((await put('named.example')).body).toMatchObject(author);
});

test('an entry that an earlier release stored names nobody, and can be removed', async () => {
  const old = { added_at: '2026-01-01T00:00:00.000Z', added_by: 'security' };
  for (const domain of ['old.example', '203.0.113.0-255']) {
    await service.tables.control.put({ pk: 'blocklist', sk: domain, domain, ...old });
  }
  const shown = { ...old, domain: 'old.example', key_id: null, actor: null, reason: null, left_up: [] };
  expect(await list()).toContainEqual(shown);
  expect((await put('old.example')).body).toEqual(shown);
  await service.api('DELETE', '/v1/blocklist/203.0.113.0-255');
  expect((await list()).map(({ domain }) => domain)).not.toContain('203.0.113.0-255');
});

test('a reported link shows every status that holds', async () => {
  const { id } = await service.create({ starts_at: '2931-01-01' });
  await service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'flagged', reason: 'Spam' } });
  await service.api('POST', '/v1/reports', { body: { link: id, reason: 'Spam' } });
  const { reports } = (await service.api('GET', '/v1/reports')).body;
  expect(reports).toMatchObject([{ status: 'scheduled', statuses: ['scheduled', 'flagged'] }]);
});
