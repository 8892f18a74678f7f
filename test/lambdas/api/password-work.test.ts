// How often the API runs scrypt, which takes most of a password link's processor time.
import { createHook } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { Table } from '../../../lambdas/core/platform/table.js';
import { useApi } from '../../support/api.js';
import { tally } from '../../support/client.js';

const apis = useApi();
const LINK = { url: 'https://example.com/', password: 'open sesame' };
let service;

beforeAll(async () => (service = await apis.fresh()));
afterEach(() => jest.restoreAllMocks());

/** A function that calls the API with a new owner's key. Each answer has `hashes`, the number of scrypt runs. */
async function newCaller(options) {
  const { key } = await service.issueKey({ owner: randomUUID(), ...options });
  return async (method, path, body, headers) => {
    let hashes = 0;
    const hook = createHook({ init: (_, type) => void (hashes += Number(type === 'SCRYPTREQUEST')) }).enable();
    const answer = await service.api(method, path, { key, body, headers }).finally(() => hook.disable());
    return { status: answer.status, body: answer.body, hashes };
  };
}

const ONCE = { 'idempotency-key': 'k' };

test('a batch hashes once for each item that is charged, and its repeat not at all', async () => {
  const call = await newCaller({ creates_per_hour: 3 });
  const send = async (headers) => {
    const { body, hashes } = await call('POST', '/v1/links/batch', { links: Array(5).fill(LINK) }, headers);
    return [tally(body.results), hashes];
  };
  expect(await send(ONCE)).toEqual([{ 201: 3, 429: 2 }, 3]);
  expect(await send(ONCE)).toEqual([{ 201: 3, 429: 2 }, 0]);
  expect(await send({ 'idempotency-key': 'another' })).toEqual([{ 429: 5 }, 0]);
});

test.each([
  [LINK, { ...LINK, password: 'another' }],
  [LINK, { url: LINK.url }],
  [{ url: LINK.url }, LINK],
])('after %j, its idempotency key refuses %j without a hash', async (first, second) => {
  const call = await newCaller();
  await call('POST', '/v1/links', first, ONCE);
  expect(await call('POST', '/v1/links', second, ONCE)).toMatchObject({ status: 422, hashes: 0 });
});

test.each([{ alias: 'plans' }, { external_id: 'plans' }, { reuse_existing: true }])(
  'with %j, finding the link again takes one hash, as making it did',
  async (fields) => {
    const call = await newCaller();
    for (const status of [201, 200]) {
      expect(await call('POST', '/v1/links', { ...LINK, ...fields })).toMatchObject({ status, hashes: 1 });
    }
  },
);

test('a password change hashes once, however many edits come between its read and its write', async () => {
  const call = await newCaller();
  const path = `/v1/links/${(await call('POST', '/v1/links', LINK)).body.id}`;
  const { put } = Table.prototype;
  let conflicts = 5;
  jest.spyOn(Table.prototype, 'put').mockImplementation(function (...args) {
    return this.name === service.tables.links.name && conflicts-- > 0 ? false : put.apply(this, args);
  });
  const changed = await call('PATCH', path, { password: 'another' });
  expect([changed.status, changed.hashes, conflicts]).toEqual([200, 1, -1]);
  expect(await call('PATCH', path, { password: 'another' })).toEqual(changed);
  expect(await (await newCaller())('PATCH', path, { password: 'mine' })).toMatchObject({ status: 404, hashes: 0 });
});
