import { expect, test } from '@jest/globals';
import { eventually } from '../../support/client.js';
import { startWatchedService, useService } from '../../support/service.js';
import { connectDatabase } from '../../support/stack.js';

let fault;
const intercept = ({ caller, input }) => (caller === 'api' && input.TableName === 'clicks' ? fault?.() : undefined);
const service = useService({ intercept, manualClock: true }, startWatchedService);
const { api, clicksOn, create, visit } = service;

const throttled = () => ({ type: 'ProvisionedThroughputExceededException' });

test.each([
  ['is throttled', throttled],
  ['hangs', () => new Promise(() => undefined)],
])('while the clicks table %s, links are managed without their counts, and health says so', async (name, outage) => {
  const fields = { alias: name.replace(' ', '-'), tags: [name] };
  const path = `/v1/links/${(await create(fields)).code}`;
  await service.advance(1);
  fault = outage;
  const [read, list, edit, again, health] = await Promise.all([
    api('GET', path),
    api('GET', `/v1/links?tag=${encodeURIComponent(name)}`),
    api('PATCH', path, { body: { title: 'New' } }),
    api('POST', '/v1/links', { body: { url: 'https://example.com/', ...fields } }),
    api('GET', '/v1/health'),
  ]);
  const block = await api('PUT', `${path}/moderation`, { body: { state: 'blocked', reason: 'Malware' } });
  fault = undefined;
  const links = [read.body, ...list.body.links, edit.body, again.body, block.body];
  expect(links).toMatchObject(Array(5).fill({ code: fields.alias, clicks_unavailable: true }));
  expect([health.status, health.body]).toEqual([200, { status: 'ok', degraded: ['clicks'] }]);
  expect((await api('GET', path)).body).not.toHaveProperty('clicks_unavailable');
  expect((await api('GET', '/v1/health')).body).toEqual({ status: 'ok' });
});

test('a link can be erased meanwhile, and its clicks go with the second pass', async () => {
  const { code } = await create();
  await visit(`/${code}`);
  await eventually(async () => expect(await clicksOn(code)).toBe(1));
  fault = throttled;
  expect((await api('DELETE', `/v1/links/${code}?erase=true`)).status).toBe(204);
  fault = undefined;
  await service.advance(900);
  const { Items } = await connectDatabase(service)('Scan', { TableName: 'clicks' });
  expect(Items.map((item) => item.code.S).toSorted()).toEqual(['#everyone', '#format', '#owner#admin', '#secret']);
});
