import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { ApiResponseError } from '../../../../lib/clients/sdk/errors.js';
import { handOver } from '../../../../lib/clients/sdk/handover.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

/** A service whose index shows, of the links that were ever ann's, those whose `listedAt` has come. */
function createService(links, keys = []) {
  const start = Date.now();
  const find = (id) => links.find((link) => link.id === id);
  return {
    revokeKey: jest.fn(),
    listKeys: async () => ({ keys }),
    listLinks: async ({ status }) => ({
      links: status ? [] : links.filter(({ listedAt = 0 }) => Date.now() >= start + listedAt),
      next_cursor: null,
    }),
    getVersionedLink: async (id) => ({ link: { ...find(id) }, etag: find(id).owner }),
    async editLink(id, { owner }, etag) {
      Object.assign(find(id), find(id).meanwhile);
      if (etag !== find(id).owner) throw new ApiResponseError('', 412, { error: 'precondition_failed' });
      find(id).owner = owner;
    },
  };
}

async function run(service, options) {
  const result = handOver(service, { from: 'ann', to: 'bob', ...options });
  await jest.runAllTimersAsync();
  return result;
}

test("a link that is someone else's by now stays theirs, whatever the index says", async () => {
  const links = [
    { id: 'a', owner: 'cy' },
    { id: 'b', owner: 'ann', meanwhile: { owner: 'cy' } },
    { id: 'c', owner: 'ann' },
  ];
  expect(await run(createService(links))).toEqual({ moved: 1, failed: [] });
  expect(links.map(({ owner }) => owner)).toEqual(['cy', 'cy', 'bob']);
});

test.each([
  ['the index showed late', 1500, {}, false],
  ['the key made while it was being revoked', 11_000, { revoke: 'id' }, false],
  ['a key made that was revoked just before', 11_000, {}, true],
])('a link that %s is moved too', async (_, listedAt, options, wasRevoked) => {
  const keys = wasRevoked ? [{ owner: 'ann', revoked_at: new Date().toISOString() }] : [];
  expect(await run(createService([{ id: 'a', owner: 'ann', listedAt }], keys), options)).toMatchObject({ moved: 1 });
});

test('it ends, and says why, if new links never stop', async () => {
  const links = [{ id: '0', owner: 'ann' }];
  const onProgress = ({ isWaiting }) => isWaiting && links.push({ id: `${links.length}`, owner: 'ann' });
  expect(await run(createService(links), { onProgress })).toMatchObject({ unfinished: 'growing' });
});
