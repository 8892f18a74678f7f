import { expect, test } from '@jest/globals';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const service = useService({ manualClock: true, env: { SHORTLINK_FALLBACK_URL: 'https://old.example/{code}' } });
const { api, create, visit } = service;
const [BEFORE, DURING, AFTER] = ['before', 'during', 'after'].map((name) => `https://example.com/${name}`);
const at = (seconds) => new Date(service.clock.now() + seconds * 1000).toISOString();
const statusOf = async (code) => (await api('GET', `/v1/links/${code}`)).body.status;

test('no cache outlives the start or the end, and every visit is counted', async () => {
  const schedule = { starts_at: at(20), expires_at: at(40), before_url: BEFORE, expired_url: AFTER };
  const { code } = await create({ url: DURING, ...schedule });
  for (let second = 0; second < 60; second++) {
    const [location, status] = [
      [BEFORE, 'scheduled'],
      [DURING, 'active'],
      [AFTER, 'expired'],
    ][Math.floor(second / 20)];
    expect([second, (await visit(`/${code}`)).headers.location, await statusOf(code)]).toEqual([
      second,
      location,
      status,
    ]);
    await service.advance(1);
  }
  await eventually(async () => expect(await service.clicksOn(code)).toBe(60));
});

test('without before_url, visitors are told that it has not started, and nothing of where it leads', async () => {
  const { code } = await create({ url: DURING, starts_at: at(5) });
  expect(await visit(`/${code}`)).toMatchObject({ status: 404, body: { error: 'link_not_started' } });
  for (const path of [`/${code}`, `/${code}+`]) {
    const { status, text } = await visit(path, { headers: { accept: 'text/html' } });
    expect([status, text.includes('not active yet'), text.includes('example.com')]).toEqual([404, true, false]);
  }
  expect((await api('GET', '/v1/links?status=scheduled')).body.links).toMatchObject([{ code }]);
  await service.advance(5);
  expect((await visit(`/${code}`)).headers.location).toBe(DURING);
});

test.each([
  ['disabled', 'PATCH', '', { disabled: true }, 410],
  ['deleted', 'DELETE', '', undefined, 410],
  ['blocked', 'PUT', '/moderation', { state: 'blocked', reason: 'Malware' }, 410],
  ['flagged', 'PUT', '/moderation', { state: 'flagged', reason: 'Spam' }, 200],
])('a %s link does not redirect to before_url or expired_url', async (_, method, suffix, body, status) => {
  const links = [
    await create({ starts_at: at(900), before_url: BEFORE }),
    await create({ expires_at: at(1), expired_url: AFTER }),
  ];
  await service.advance(1);
  for (const { code } of links) {
    expect((await visit(`/${code}`)).status).toBe(302);
    await api(method, `/v1/links/${code}${suffix}`, { body });
  }
  await service.advance(15);
  for (const { code } of links) expect((await visit(`/${code}`)).status).toBe(status);
});

test('a start must come before the end, and a date starts in UTC', async () => {
  const { code, starts_at } = await create({ starts_at: '2931-01-01', expires_at: '2931-01-01' });
  expect(starts_at).toBe('2931-01-01T00:00:00.000Z');
  const { body } = await api('PATCH', `/v1/links/${code}`, { body: { starts_at: '2931-01-02' } });
  expect(body.message).toMatch(/"starts_at" .* must be before "expires_at"/);
});

test('TTL spares a link that has an expired_url, until that is removed', async () => {
  const { code } = await create({ expires_at: at(1), expired_url: AFTER });
  const visitYearsLater = async () => {
    await service.advance(2 * 365 * 86_400);
    await service.sweep();
    return (await visit(`/${code}`)).headers.location;
  };
  expect(await visitYearsLater()).toBe(AFTER);
  await api('PATCH', `/v1/links/${code}`, { body: { expired_url: null } });
  expect(await visitYearsLater()).toBe(`https://old.example/${code}`);
});
