import { afterEach, expect, test } from '@jest/globals';
import { PURGE_DELAY_SECONDS, PURGE_RETRY_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import { eventually, race, tally } from '../../support/client.js';
import { startWatchedService, useService } from '../../support/service.js';
import { connectDatabase } from '../../support/stack.js';

let fails;
let refused = 0;
function intercept(call) {
  if (!fails?.(call)) return undefined;
  refused++;
  return { status: 500, type: 'InternalFailure' };
}
const service = useService({ intercept, manualClock: true }, startWatchedService);
const { api, clicksOn, create, visit } = service;
afterEach(() => {
  [fails, refused] = [undefined, 0];
});

const waitForFailures = (count) => eventually(() => expect(refused).toBeGreaterThanOrEqual(count));

test('while the counter fails, creates go on until the block is used up', async () => {
  const codes = [(await create()).code];
  fails = ({ input }) => input.Key?.pk?.S === 'counter';
  const body = { links: Array(100).fill({ url: 'https://example.com/' }) };
  const results = [];
  while (results.length < 1000) results.push(...(await api('POST', '/v1/links/batch', { body })).body.results);
  expect(tally(results)).toEqual({ 201: 999, 503: 1 });
  fails = undefined;
  codes.push((await create()).code, ...results.flatMap(({ link }) => link?.code ?? []));
  expect(new Set(codes).size).toBe(1001);
});

test.each([
  ['the stream refuses writes', ({ caller }) => caller === 'edge'],
  ['the stream refuses reads', ({ caller }) => caller === 'poller'],
  ['the aggregator cannot reach its table', ({ caller }) => caller === 'aggregate'],
  [
    'the aggregator fails between its writes',
    ({ caller, action }) => caller === 'aggregate' && action === 'UpdateItem',
  ],
])('while %s, redirects go on, and the counts catch up', async (_, outage) => {
  const { code } = await create();
  fails = outage;
  expect(tally(await race(40, () => visit(`/${code}`)))).toEqual({ 302: 40 });
  await waitForFailures(4);
  expect(tally(await race(10, () => visit(`/${code}`)))).toEqual({ 302: 10 });
  expect(await clicksOn(code)).toBe(0);
  fails = undefined;
  await eventually(async () => expect(await clicksOn(code)).toBe(50));
  expect(await service.totalClicks(code)).toBe(50);
});

test('clicks that are counted long after an erasure are not stored', async () => {
  const [{ code }, other] = [await create(), await create()];
  fails = ({ caller }) => caller === 'aggregate';
  await visit(`/${code}`);
  await visit(`/${other.code}`);
  expect((await api('DELETE', `/v1/links/${code}?erase=true`)).status).toBe(204);
  await service.advance(15 * 60);
  fails = undefined;
  await eventually(async () => expect(await service.clicksOn(other.code)).toBe(1));
  const { Items } = await connectDatabase(service)('Scan', { TableName: 'clicks' });
  expect(JSON.stringify(Items)).not.toContain(code);
});

test('a purge that could not be queued is queued by a retry, and one that CloudFront refused comes again', async () => {
  const { code } = await create();
  await visit(`/${code}`);
  fails = ({ service }) => service === 'sqs';
  expect((await api('DELETE', `/v1/links/${code}`)).status).toBe(503);
  [fails, refused] = [({ service }) => service === 'cloudfront', 0];
  expect((await api('DELETE', `/v1/links/${code}`)).status).toBe(204);
  await service.advance(PURGE_DELAY_SECONDS);
  expect([refused, (await visit(`/${code}`)).status]).toEqual([3, 302]);
  // The copy is past its lifetime by the retry, so only an outage shows whether it is gone.
  fails = ({ caller }) => caller === 'redirect';
  await service.advance(PURGE_RETRY_SECONDS);
  expect((await visit(`/${code}`)).status).toBe(503);
});
