import { expect, test } from '@jest/globals';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const service = useService({
  manualClock: true,
  env: { SHORTLINK_EDGE_CACHE_SECONDS: '86400', SHORTLINK_IGNORE_CASE: '1' },
});
const { api, create, visit } = service;
const [OLD, NEW] = ['https://example.com/old', 'https://example.com/new'];
const HOUR = 3600;

const inHours = (hours) => new Date(service.clock.now() + hours * HOUR * 1000).toISOString();
const isHit = async (path) => (await visit(path)).headers['x-cache'] === 'Hit from cloudfront';

async function getOutcome(code) {
  const { status, headers } = await visit(`/${code}`);
  return headers.location ?? status;
}

test('a redirect is cached for a day and counted, and its other spellings and the console for a minute', async () => {
  await create({ alias: 'sale' });
  const paths = ['/sale', '/SALE', '/app/main.css'];
  for (const path of paths) await visit(path);
  await service.advance(61);
  expect(await Promise.all(paths.map(isHit))).toEqual([true, false, false]);
  await service.advance(23 * HOUR);
  expect(await isHit('/sale')).toBe(true);
  await service.advance(HOUR);
  expect(await isHit('/sale')).toBe(false);
  await eventually(async () => expect(await service.clicksOn('sale')).toBe(6));
});

test('starts, ends and the times of rules are kept', async () => {
  const links = [
    await create({ url: OLD, expires_at: inHours(2) }),
    await create({ url: OLD, expires_at: inHours(2), expired_url: NEW }),
    await create({ url: NEW, starts_at: inHours(2) }),
    await create({ url: NEW, starts_at: inHours(2), before_url: OLD }),
    await create({ url: OLD, rules: [{ name: 'later', if: { from: inHours(2) }, url: NEW }] }),
  ];
  const outcomes = () => Promise.all(links.map(({ code }) => getOutcome(code)));
  expect(await outcomes()).toEqual([OLD, OLD, 404, OLD, OLD]);
  await service.advance(2 * HOUR);
  expect(await outcomes()).toEqual([410, NEW, NEW, NEW, NEW]);
});

const edit = (body) => (code) => api('PATCH', `/v1/links/${code}`, { body });
const rule = (state) => (code) => api('PUT', `/v1/links/${code}/moderation`, { body: { state, reason: 'Checked' } });

test('each change to a cached link, and each undoing, reaches visitors within 15 s', async () => {
  const { code } = await create({ url: OLD });
  const steps = [
    [edit({ url: NEW }), NEW],
    [edit({ disabled: true }), 410],
    [edit({ disabled: false }), NEW],
    [edit({ password: 'open sesame' }), 200],
    [edit({ password: null }), NEW],
    [edit({ max_clicks: 5 }), 200],
    [edit({ max_clicks: null }), NEW],
    [edit({ starts_at: inHours(9), before_url: OLD }), OLD],
    [edit({ starts_at: null, before_url: null }), NEW],
    [() => api('DELETE', `/v1/links/${code}`), 410],
    [() => api('POST', `/v1/links/${code}/restore`), NEW],
    [() => api('PUT', '/v1/blocklist/example.com'), 410],
    [() => api('DELETE', '/v1/blocklist/example.com'), NEW],
    [rule('flagged'), 200],
    [rule('clear'), NEW],
    [rule('blocked'), 410],
    [rule('clear'), NEW],
    [() => api('DELETE', `/v1/links/${code}?erase=true`), 410],
  ];
  const seen = [await getOutcome(code)];
  for (const [change] of steps) {
    expect((await change(code)).status).toBeLessThan(300);
    for (const seconds of [0, 15]) await service.advance(seconds);
    seen.push(await getOutcome(code));
  }
  expect(seen).toEqual([OLD, ...steps.map(([, outcome]) => outcome)]);
});
