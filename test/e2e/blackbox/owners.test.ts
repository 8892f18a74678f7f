import { expect, test } from '@jest/globals';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const { api, create, issueKey, visit } = useService();
const patch = (code, body, options) => api('PATCH', `/v1/links/${code}`, { body, ...options });
const read = async (code) => (await api('GET', `/v1/links/${code}`)).body;
const remove = (code) => api('DELETE', `/v1/links/${code}`);
const block = (code) => api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'blocked', reason: 'Phishing' } });

test.each([
  ['deleted', [remove]],
  ['blocked', [block]],
  ['blocked and deleted', [block, remove]],
])('a %s link changes hands and stays down', async (_, steps) => {
  const { code } = await create({ owner: 'giver', title: 'Menu' });
  for (const step of steps) await step(code);
  const before = await read(code);
  expect((await patch(code, { owner: 'taker', title: 'New' })).status).toBe(409);
  expect((await patch(code, { owner: 'taker', password: 'secret' })).status).toBe(409);
  expect((await patch(code, {})).status).toBe(409);
  expect((await patch(code, { owner: 'taker' }, { headers: { 'if-match': '"1"' } })).status).toBe(412);

  expect((await patch(code, { owner: 'taker' })).status).toBe(200);
  expect(await read(code)).toEqual({
    ...before,
    owner: 'taker',
    updated_at: expect.any(String),
    version: before.version + 1,
  });
  expect((await visit(`/${code}`)).status).toBe(410);
});

test('a deleted link takes its external id along, unless the new owner uses it', async () => {
  const { code } = await create({ owner: 'seller', external_id: 'order-1' });
  await create({ owner: 'rival', external_id: 'order-1' });
  await remove(code);
  expect((await patch(code, { owner: 'rival' })).body.error).toBe('external_id_conflict');
  await patch(code, { owner: 'buyer' });
  await expect(create({ owner: 'buyer', external_id: 'order-1' })).rejects.toThrow('external_id_conflict');
});

test('admins get the owners of keys and of links, in alphabetical order', async () => {
  const author = await issueKey({ owner: 'bob' });
  await remove((await create({ owner: 'Bob' })).code);
  await eventually(async () => {
    const { owners, complete } = (await api('GET', '/v1/owners')).body;
    expect({ first: owners.slice(0, 3), complete }).toMatchObject({
      first: [{ owner: 'admin' }, { owner: 'bob', has_links: false }, { owner: 'Bob', has_links: true }],
      complete: true,
    });
  });
  expect((await api('GET', '/v1/owners', author)).status).toBe(403);
});
