import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { lifetimes } from '../../../lambdas/contract/lifetimes.js';
import { startWatchedService, useService } from '../../support/service.js';

let verdict;
const intercept = (call) => (call.service === 'dynamodb' ? verdict?.() : undefined);
const service = useService({ intercept, manualClock: true }, startWatchedService);
const { api, create, visit } = service;

const OUTAGES = {
  down: () => service.proxies.redirect.down(),
  slow: () => (verdict = () => sleep(3000)),
  throttling: () => (verdict = () => ({ type: 'ProvisionedThroughputExceededException' })),
  failing: () => (verdict = () => ({ status: 500, type: 'InternalServerError' })),
};

async function recover() {
  verdict = undefined;
  await service.proxies.redirect.up();
}

async function answersAfter(seconds, code, status) {
  await service.advance(seconds);
  expect((await visit(`/${code}`)).status).toBe(status);
}

test.each(Object.keys(OUTAGES))('while DynamoDB is %s, cached links redirect and others get 503', async (outage) => {
  const [cached, other] = [await create(), await create()];
  await visit(`/${cached.code}`);
  await OUTAGES[outage]();
  try {
    expect((await visit(`/${cached.code}`)).status).toBe(302);
    for (const code of [other.code, `unknown-${outage}`]) {
      expect(await visit(`/${code}`)).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
    }
  } finally {
    await recover();
  }
  await answersAfter(1, other.code, 302);
});

test('the API and its health check say 503, and recover', async () => {
  const { code } = await create();
  OUTAGES.failing();
  const failed = [
    await api('GET', '/v1/health'),
    await api('GET', `/v1/links/${code}`),
    await api('POST', '/v1/links', { body: { url: 'https://example.com/' } }),
  ];
  await recover();
  expect(failed).toMatchObject(Array(3).fill({ status: 503, headers: { 'retry-after': '1' } }));
  expect((await api('GET', '/v1/health')).status).toBe(200);
});

test("past the edge's lifetime a stale copy is served, but a purged takedown stays down", async () => {
  const [kept, blocked] = [await create(), await create()];
  await visit(`/${kept.code}`);
  await visit(`/${blocked.code}`);
  await api('PUT', `/v1/links/${blocked.code}/moderation`, { body: { state: 'blocked', reason: 'Malware' } });
  await answersAfter(15, blocked.code, 410);
  await OUTAGES.down();
  await service.advance(lifetimes.edge - 15);
  const [stale, down] = [await visit(`/${kept.code}`), await visit(`/${blocked.code}`)];
  await recover();
  expect([stale.status, Number(stale.headers.age) >= lifetimes.edge, down.status]).toEqual([302, true, 503]);
  await answersAfter(1, blocked.code, 410);
});
