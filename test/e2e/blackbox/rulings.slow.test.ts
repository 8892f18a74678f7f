import { expect, test } from '@jest/globals';
import { race, tally } from '../../support/client.js';
import { useService } from '../../support/service.js';
import { useWebRisk } from '../../support/web-risk.js';

const google = useWebRisk();
const service = useService(() => ({ env: { ...google.env, SHORTLINK_REPORTS_PER_HOUR: '100' }, manualClock: true }));
const { api, create, issueKey, visit } = service;

const report = (link, reason = 'Spam') => api('POST', '/v1/reports', { key: null, body: { link, reason } });
const reportsOn = async (code) => (await api('GET', '/v1/reports')).body.reports.find((entry) => entry.code === code);
const rule = (code, body, headers) =>
  api('PUT', `/v1/links/${code}/moderation`, { body: { reason: 'Looked', ...body }, headers });
const ruleOnSeen = ({ code, etag, reasons }, state) =>
  rule(code, { state, reports: reasons.map(({ id }) => id) }, { 'if-match': etag });
const readHistory = async (code) => (await api('GET', `/v1/links/${code}/history`)).body.history;

async function blockDomain(domain) {
  const { body } = await api('PUT', `/v1/blocklist/${domain}`);
  await service.advance(0);
  return body;
}

test.each(['clear', 'dismissed'])('%s is refused for a URL that the admin has not seen', async (state) => {
  const { code } = await create({ url: 'https://fine.example/' });
  await report(code, 'First');
  const seen = await reportsOn(code);
  await api('PATCH', `/v1/links/${code}`, { body: { url: 'https://phish.example/a,b' } });
  await service.advance(1);
  await report(code, 'Second,\nand worse');

  expect((await ruleOnSeen(seen, state)).body.error).toBe('precondition_failed');
  expect((await readHistory(code))[0].action).toBe('updated');
  expect((await reportsOn(code)).reasons).toMatchObject([
    { reason: 'Second,\nand worse', url: 'https://phish.example/a,b' },
    { reason: 'First', url: 'https://fine.example/' },
  ]);
});

test('a ruling closes only the reports that were read, and can be sent again', async () => {
  const { code } = await create();
  await report(code, 'Read');
  const seen = await reportsOn(code);
  await report(code, 'Unread');
  expect(tally([await ruleOnSeen(seen, 'flagged'), await ruleOnSeen(seen, 'flagged')])).toEqual({ 200: 2 });
  expect([(await reportsOn(code)).reasons, await readHistory(code)]).toMatchObject([[{ reason: 'Unread' }], [{}, {}]]);
});

test('dismissing closes the reports, and does not exempt the link from a later block', async () => {
  const { code } = await create({ url: 'https://later.example/' });
  await report(code);
  expect((await rule(code, { state: 'dismissed', reason: undefined })).body.status).toBe('active');
  expect([await reportsOn(code), (await readHistory(code)).length]).toEqual([undefined, 1]);
  expect((await blockDomain('later.example')).left_up).toEqual([]);
  expect((await visit(`/${code}`)).status).toBe(410);
  expect((await rule(code, { state: 'clear', reason: undefined })).body.message).toBe('"reason" is required.');
});

test('a block names the cleared links that it leaves up, and a flag does not open a blocked one', async () => {
  const [kept, off, moved, other] = await race(4, () => create({ url: 'https://www.kept.example/' }));
  for (const { code } of [kept, off, moved]) await rule(code, { state: 'clear' });
  await api('PATCH', `/v1/links/${off.code}`, { body: { disabled: true } });
  await api('PATCH', `/v1/links/${moved.code}`, { body: { url: 'https://kept.example/new' } });
  const listed = async () =>
    (await api('GET', '/v1/blocklist')).body.domains.find(({ domain }) => domain === 'kept.example').left_up;
  expect([(await blockDomain('kept.example')).left_up, await listed()]).toEqual([[kept.code], [kept.code]]);

  for (const { code } of [kept, other]) {
    expect((await rule(code, { state: 'flagged' })).body.status).toBe('blocked');
    expect((await visit(`/${code}`)).status).toBe(410);
  }
  expect(await listed()).toEqual([]);
});

test('a blocked link that its owner deletes is still listed as blocked', async () => {
  const owner = await issueKey({ owner: 'hider' });
  const [{ code }, plain] = [await create({}, owner), await create({}, owner)];
  await rule(code, { state: 'blocked' });
  for (const link of [code, plain.code]) await api('DELETE', `/v1/links/${link}`, owner);
  expect((await api('GET', '/v1/links?owner=hider&status=blocked')).body.links).toMatchObject([
    { code, status: 'deleted', blocked: true },
  ]);
});

test("each edit buys at most one lookup, and is charged to the key's limit for it", async () => {
  const owner = await issueKey({ owner: 'editor', creates_per_hour: 21 });
  const { code } = await create({}, owner);
  const edit = (body) => api('PATCH', `/v1/links/${code}`, { body, ...owner });
  google.asked.length = 0;
  expect(tally(await race(20, (index) => edit({ url: `https://example.com/${index}` })))).toEqual({ 200: 20 });
  expect([(await edit({ url: 'https://example.com/more' })).status, (await edit({ title: 'Free' })).status]).toEqual([
    429, 200,
  ]);
  expect(google.asked).toHaveLength(20);
});

test('racing repeats of one idempotency key spend one token and buy one lookup', async () => {
  const owner = await issueKey({ owner: 'repeater', creates_per_hour: 10 });
  const post = (headers) => api('POST', '/v1/links', { body: { url: 'https://example.com/' }, headers, ...owner });
  google.asked.length = 0;
  expect(tally(await race(12, () => post({ 'idempotency-key': 'once' })))).toEqual({ 201: 12 });
  expect(google.asked).toHaveLength(1);
  expect(tally(await race(10, () => post()))).toEqual({ 201: 9, 429: 1 });
});
