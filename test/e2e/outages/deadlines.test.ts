import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { tally } from '../../support/client.js';
import { startWatchedService, useService } from '../../support/service.js';

/** An attempt times out after 5 s, so a hanging call is retried only after this deadline. */
const TIMEOUT_SECONDS = 5;
const RETRY_MS = 3000;

let hangs;
const intercept = (call) => (hangs?.(call) ? new Promise(() => undefined) : undefined);
const change = (blueprint) => ({
  ...blueprint,
  functions: { ...blueprint.functions, api: { ...blueprint.functions.api, timeoutSeconds: TIMEOUT_SECONDS } },
});
// With one instance, the next request thaws whatever the last one left behind.
const service = useService({ intercept, change, lambdaInstances: 1 }, startWatchedService);
const { api, create } = service;
afterEach(() => (hangs = undefined));

const isLinkWrite = ({ action, input }) => action === 'PutItem' && input.TableName === 'links';

/** Keeps the function awake for as long as the SDK would need to try again, and gives the links written meanwhile. */
async function findLateWrites() {
  const from = service.calls.length;
  for (let waited = 0; waited < RETRY_MS; waited += 100) await Promise.all([api('GET', '/v1/me'), sleep(100)]);
  return service.calls.slice(from).filter(isLinkWrite);
}

test('an edit that got 503 does not go on and overwrite a later one', async () => {
  const { code } = await create();
  const edit = async (url) => (await api('PATCH', `/v1/links/${code}`, { body: { url } })).status;
  hangs = ({ action, input }) => action === 'GetItem' && input.TableName === 'links';
  expect(await edit('https://a.example/')).toBe(503);
  hangs = undefined;
  expect([await edit('https://a.example/'), await edit('https://b.example/')]).toEqual([200, 200]);
  expect(await findLateWrites()).toEqual([]);
  expect((await api('GET', `/v1/links/${code}`)).body.url).toBe('https://b.example/');
});

test('a batch that hangs answers for each item, and writes none of them later', async () => {
  const links = Array.from({ length: 20 }, (_, index) => ({ url: `https://example.com/${index}`, tags: ['hung'] }));
  hangs = isLinkWrite;
  const { status, body, headers } = await api('POST', '/v1/links/batch', { body: { links } });
  hangs = undefined;
  expect([status, tally(body.results), headers['retry-after']]).toEqual([200, { 503: 20 }, '1']);
  expect(await findLateWrites()).toEqual([]);

  await api('POST', '/v1/links/batch', { body: { links } });
  const stored = (await api('GET', '/v1/links?tag=hung&limit=100')).body.links;
  expect(stored.map(({ url }) => url).sort()).toEqual(links.map(({ url }) => url).sort());
});
