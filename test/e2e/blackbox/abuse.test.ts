import { expect, test } from '@jest/globals';
import { eventually, race, tally } from '../../support/client.js';
import { useService } from '../../support/service.js';
import { useWebRisk } from '../../support/web-risk.js';

const google = useWebRisk();
const service = useService(() => ({ env: google.env, manualClock: true }));
const { api, clicksOn, create, issueKey, visit } = service;
const report = (link, options) =>
  api('POST', '/v1/reports', { key: null, body: { link, reason: 'Asks for my password' }, ...options });
const rule = (code, state) => api('PUT', `/v1/links/${code}/moderation`, { body: { state, reason: `Ruled ${state}` } });
const reportsOn = async (code) => (await api('GET', '/v1/reports')).body.reports.find((entry) => entry.code === code);

/** What visitors get once the queued work, and the purge that it may queue, is done. */
async function answers(code, status) {
  for (const seconds of [0, 15]) await service.advance(seconds);
  expect((await visit(`/${code}`)).status).toBe(status);
}

test('a harmful URL is refused in a create and in an edit', async () => {
  const url = 'https://malware.example/';
  google.harmful.add(url);
  await expect(create({ url })).rejects.toThrow('blocked_url');
  expect((await api('PATCH', `/v1/links/${(await create()).code}`, { body: { url } })).body.error).toBe('blocked_url');
});

test('blocklisting a domain takes its cached links down, and removing it brings them back', async () => {
  const [bad, good] = [
    await create({ url: 'https://www.bad.example/x' }),
    await create({ url: 'https://notbad.example/' }),
  ];
  await visit(`/${bad.code}`);
  expect((await api('PUT', '/v1/blocklist/Bad.Example.')).body.domain).toBe('bad.example');
  await expect(create({ url: 'https://a.bad.example./' })).rejects.toThrow('blocked_url');
  await answers(bad.code, 410);
  expect((await visit(`/${good.code}`)).status).toBe(302);
  expect((await api('GET', `/v1/links/${bad.code}/history`)).body.history[0]).toMatchObject({ by: 'rescan' });
  await api('DELETE', '/v1/blocklist/bad.example');
  await answers(bad.code, 302);
});

test('a whole suffix cannot be blocked', async () => {
  expect((await api('PUT', '/v1/blocklist/co.uk')).body.message).toContain('every site');
});

test('a report takes nothing down; a ruling does, closes the reports, and is beyond the owner', async () => {
  const owner = await issueKey({ owner: 'ann' });
  const { code, short_url } = await create({}, owner);
  expect(tally([await report(code), await report(`${short_url}.`)])).toEqual({ 202: 2 });
  expect(await reportsOn(code)).toMatchObject({ count: 2, status: 'active', owner: 'ann' });

  await rule(code, 'blocked');
  expect(await reportsOn(code)).toBeUndefined();
  expect((await api('PATCH', `/v1/links/${code}`, { body: { disabled: false }, ...owner })).status).toBe(409);
  await api('DELETE', `/v1/links/${code}`, owner);
  expect((await api('POST', `/v1/links/${code}/restore`, owner)).body.status).toBe('blocked');
  expect((await visit(`/${code}`)).status).toBe(410);

  await rule(code, 'clear');
  await answers(code, 302);
  const { history } = (await api('GET', `/v1/links/${code}/history`, owner)).body;
  expect(history.filter(({ action }) => action === 'moderated')).toMatchObject([
    { by: 'admin', reason: 'Ruled clear' },
    { by: 'admin', reason: 'Ruled blocked' },
  ]);
});

test('a flagged link shows a warning, whose form files a report', async () => {
  const { code, url } = await create();
  await rule(code, 'flagged');
  expect(await visit(`/${code}`)).toMatchObject({ status: 200, text: expect.stringContaining(url) });
  const headers = { 'content-type': 'application/x-www-form-urlencoded', accept: 'text/html' };
  expect((await report(code, { raw: `link=${code}&reason=Caf%C3%A9+scam`, headers })).text).toContain('Thank you');
  expect((await reportsOn(code)).reasons).toMatchObject([{ reason: 'Café scam' }]);
});

test('reports are limited per address, unknown codes included', async () => {
  expect(tally(await race(15, (index) => report(`guess${index}`, { from: '127.0.0.5' })))).toEqual({ 404: 10, 429: 5 });
});

test('an erased link leaves only its code, which stays taken', async () => {
  const { code } = await create({ alias: 'erased' });
  await api('PATCH', '/v1/links/erased', { body: { title: 'Private' } });
  await visit('/erased');
  await eventually(async () => expect(await clicksOn('erased')).toBe(1));
  await report(code);
  expect(tally(await race(2, () => api('DELETE', '/v1/links/erased?erase=true')))).toEqual({ 204: 2 });
  expect(tally(await race(3, (at) => api('GET', `/v1/links/erased${['', '/stats', '/history'][at]}`)))).toEqual({
    404: 3,
  });
  expect(await reportsOn(code)).toBeUndefined();
  await expect(create({ alias: code })).rejects.toThrow('alias_conflict');
});
