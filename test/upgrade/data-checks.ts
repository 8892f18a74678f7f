// What must hold for a build that runs on a release's folder. Each check takes the service and `useFilledFolder`'s folder.
import { expect } from '@jest/globals';
import { eventually } from '../support/client.js';
import { CookieBrowser } from '../support/sign-on.js';
import { acceptListedBreaks } from './breaks.js';
import { click, CLICKS } from './clicks.js';
import { PASSWORD, PROTECTED, unlock } from './fill-routing.js';
import { IDEMPOTENT, IDEMPOTENT_BATCH, REUSED } from './fill.js';
import { findDifferences, takeSnapshot } from './snapshot.js';

export async function readsTheSame(service, { adminKey, filled, expected, release }) {
  expect(service.adminKey).toBe(adminKey);
  acceptListedBreaks('data', release, findDifferences(expected, await takeSnapshot(service, filled, release)));
}

export async function countsExactly(service, { release }) {
  const readStats = async (code) => (await service.api('GET', `/v1/links/${code}/stats`)).body;
  // Visitors 11 and 12 have been here before.
  await click(service, 'poster', 11, 15);
  await eventually(async () => expect(await service.clicksOn('poster')).toBeGreaterThanOrEqual(CLICKS.poster + 5));
  expect(await readStats('poster')).toMatchObject({ total_clicks: 17, bot_clicks: 1, unique_visitors: 15 });
  expect(await service.clicksOn('poster')).toBe(17);
  expect(await readStats('poster')).toMatchObject({ top_variants: [{ variant: 'default', clicks: 17 }] });
  await eventually(async () => expect(await service.clicksOn('busy')).toBeGreaterThanOrEqual(CLICKS.busy));
  expect([await service.clicksOn('busy'), (await readStats('busy')).total_clicks]).toEqual([210, 210]);

  // The first release kept no rollups, so its clicks come from the links' own stats.
  const read = async (path) => (await service.api('GET', `/v1/${path}`)).body;
  for (const query of ['owner=ann&tag=spring', 'owner=ann', 'owner=*', 'owner=ann&tz=Asia/Kolkata']) {
    await eventually(async () => {
      const report = await read(`stats?${query}`);
      expect(report.top_links).toContainEqual(expect.objectContaining({ id: 'poster', clicks: 17 }));
      expect(report).toMatchObject({ complete_from: null, other_link_clicks: 0 });
    });
  }
  const overview = await read('stats?owner=ann');
  expect(overview.top_links).toContainEqual(expect.objectContaining({ id: 'busy', clicks: 210 }));
  acceptListedBreaks(
    'stats',
    release,
    overview.unique_visitors === null ? ["An owner's visitors are not counted"] : [],
  );

  // Single clicks begin with the 4 that the release had not counted, and the answers say that earlier ones are missing.
  const [filtered, list] = [await read('links/poster/stats?country=DE&country=JP'), await read('clicks?link=poster')];
  expect([filtered.total_clicks, new Set(list.clicks.map(({ id }) => id)).size]).toEqual([4 + 5, 4 + 5]);
  expect([filtered.complete_from, list.complete_from]).toEqual([expect.any(String), expect.any(String)]);
}

export async function repeatsNoCode({ api }, { filled }) {
  // Its item is gone, so only the counter knows that this code was given out.
  for (const alias of [filled.reclaimed, 'erased', 'deleted']) {
    const { body } = await api('POST', '/v1/links', { body: { url: 'https://other.example/', alias } });
    expect({ alias, error: body.error }).toEqual({ alias, error: 'alias_conflict' });
  }
  // More than one block of the counter.
  const codes = [...filled.ids];
  const body = { links: Array(100).fill({ url: 'https://other.example/' }) };
  for (let batch = 0; batch < 11; batch++) {
    codes.push(...(await api('POST', '/v1/links/batch', { body })).body.results.map(({ link }) => link.code));
  }
  expect(new Set(codes).size).toBe(filled.ids.length + 1100);
}

export async function honoursClaims({ api }, { filled }) {
  const post = (path, body, key) =>
    api('POST', path, { ...filled.keys.ann, body, headers: key && { 'idempotency-key': key } });
  expect((await post('/v1/links', IDEMPOTENT, 'single')).body.code).toBe(filled.idempotent);
  expect((await post('/v1/links', { ...IDEMPOTENT, title: 'Other' }, 'single')).status).toBe(422);
  const { results } = (await post('/v1/links/batch', IDEMPOTENT_BATCH, 'batch')).body;
  expect(results.map(({ link }) => link.code)).toEqual(filled.batched);
  expect((await post('/v1/links', REUSED)).body).toMatchObject({ code: filled.reused, reused: true });
}

export async function keepsItsRules({ api }, { filled }) {
  const create = async (fields, caller) =>
    (await api('POST', '/v1/links', { body: { url: 'https://example.com/', ...fields }, ...caller })).body.error;
  expect(await create({}, filled.keys.spent)).toBe('rate_limited');
  expect(await create({ url: 'https://a.bad.example/' })).toBe('blocked_url');
  expect(await create({ alias: 'jobs' }, filled.keys.ann)).toBe('reserved_alias');
}

export async function acceptsEdits({ api }, { filled, expected }) {
  const headers = { 'if-match': expected['/v1/links/poster'].etag };
  const { url, title, forward_query } = expected['/v1/links/poster'].body;
  const edited = await api('PATCH', '/v1/links/poster', { ...filled.keys.ann, headers, body: { tags: ['new'] } });
  expect(edited.body).toMatchObject({ url, title, forward_query, tags: ['new'] });
  expect((await api('GET', '/v1/links/poster/history')).body.history).toMatchObject([
    { changes: { tags: { from: ['spring'], to: ['new'] } } },
    ...expected['/v1/links/poster/history'].body.history,
  ]);
  expect((await api('POST', '/v1/links/deleted/restore', filled.keys.ann)).body.status).toBe('active');
}

export async function keepsProtection(service, { filled }) {
  const status = async (link, password) => (await unlock(service, link, password)).status;
  expect([await status(filled.protected, 'wrong'), await status('locked', PASSWORD)]).toEqual([403, 403]);
  const browser = new CookieBrowser();
  const body = JSON.stringify({ link: filled.protected, password: PASSWORD });
  const { headers } = await browser.request(`${service.url}/v1/unlock`, { method: 'POST', body });
  expect((await browser.request(headers.location)).headers.location).toBe(PROTECTED.url);
  expect([await status('twice'), await status('twice'), await status('used-up')]).toEqual([303, 410, 410]);
}

export async function honoursLaterClaims({ api }, { filled }) {
  const post = (body, headers) => api('POST', '/v1/links', { ...filled.keys.ann, body, headers });
  const headers = { 'idempotency-key': 'protected' };
  expect(await post(PROTECTED, headers)).toMatchObject({ status: 201, body: { code: filled.protected } });
  expect((await post({ ...PROTECTED, password: 'another' }, headers)).status).toBe(422);
  const external = await post({ url: 'https://example.com/', external_id: 'order-1' });
  expect(external).toMatchObject({ status: 200, body: { code: 'docs/café' } });
}

export async function keepsPeoplesRights({ api }, { filled }) {
  const statuses = {};
  for (const [name, { key }] of Object.entries(filled.keys).filter(([name]) => /^(kim|lee)/.test(name))) {
    statuses[name] = (await api('PATCH', '/v1/links/by-kim', { key, body: { title: name } })).status;
  }
  expect(statuses).toEqual({
    "kim's session": 200,
    "kim's personal key": 200,
    "kim's ended session": 401,
    "lee's session": 403,
    "lee's personal key": 403,
  });
}
