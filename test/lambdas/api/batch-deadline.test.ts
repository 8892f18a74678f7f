import { afterEach, expect, jest, test } from '@jest/globals';
import { useApi } from '../../support/api.js';
import { tally } from '../../support/client.js';

const apis = useApi();
afterEach(() => jest.useRealTimers());

test('a batch that hangs part-way answers for each item, and sending the failed ones again makes no link twice', async () => {
  const { api, tables } = await apis.fresh();
  const links = Array.from({ length: 50 }, (_, index) => ({ url: `https://example.com/${index}` }));
  const put = tables.links.put.bind(tables.links);
  let writes = 0;
  // Ten items run at once. When ten hang, the first 14 have all ended, and only then does any time pass.
  const stuck = new Promise((resolve) => {
    tables.links.put = (...input) => (++writes <= 14 ? put(...input) : new Promise(() => writes === 24 && resolve()));
  });
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
  const answer = api('POST', '/v1/links/batch', { body: { links } });
  await stuck;
  await jest.advanceTimersByTimeAsync(25_000);
  jest.useRealTimers();
  const { status, body, headers } = await answer;
  expect([status, tally(body.results), headers['retry-after']]).toEqual([200, { 201: 14, 503: 36 }, '1']);

  tables.links.put = put;
  await api('POST', '/v1/links/batch', { body: { links: links.filter((_, at) => body.results[at].status === 503) } });
  const stored = (await api('GET', '/v1/links?limit=100')).body.links;
  expect(stored.map(({ url }) => url).sort()).toEqual(links.map(({ url }) => url).sort());
});
