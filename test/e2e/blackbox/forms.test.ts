// Visitors' forms as a browser sends them, and the reports that they file.
import { expect, test } from '@jest/globals';
import { race, tally } from '../../support/client.js';
import { useService } from '../../support/service.js';

const service = useService({ env: { SHORTLINK_REPORTS_PER_HOUR: '1000' } });
const { api, create, visit } = service;

const accept = 'text/html,application/xhtml+xml,*/*;q=0.8';
const open = (path) => visit(path, { headers: { accept } });
const submit = (path, fields) =>
  api('POST', path, {
    key: null,
    raw: String(new URLSearchParams(fields)),
    headers: { accept, 'content-type': 'application/x-www-form-urlencoded' },
  });
const report = (link, reason, form_id) => api('POST', '/v1/reports', { key: null, body: { link, reason, form_id } });
const reportsOn = async (code) => (await api('GET', '/v1/reports')).body.reports.find((entry) => entry.code === code);
const readFormId = async (code) => /name="form_id" value="(.+?)"/.exec((await open(`/${code}+`)).text)[1];
const dismiss = (code, seen) =>
  api('PUT', `/v1/links/${code}/moderation`, {
    body: { state: 'dismissed', reports: seen?.reasons.map(({ id }) => id) },
  });

async function createWithFullReports() {
  const { code } = await create();
  expect(tally(await race(50, (index) => report(code, 'Spam', `form-${index}`)))).toEqual({ 202: 50 });
  return code;
}

test('a line break counts as one character', async () => {
  const { code } = await create();
  const lines = Array(91).fill('0123456789');
  await submit('/v1/reports', { link: code, reason: lines.join('\r\n') });
  expect((await reportsOn(code))?.reasons).toMatchObject([{ reason: lines.join('\n') }]);
  expect(lines.join('\n')).toHaveLength(1000);
});

test('one form files one report however its posts race, and other text or another form files more', async () => {
  const { code } = await create();
  const fields = { link: code, reason: 'Spam', form_id: await readFormId(code) };
  expect(tally(await race(8, () => submit('/v1/reports', fields)))).toEqual({ 303: 8 });
  expect((await reportsOn(code)).count).toBe(1);
  await submit('/v1/reports', { ...fields, reason: 'And worse' });
  await submit('/v1/reports', { ...fields, form_id: await readFormId(code) });
  expect((await reportsOn(code)).count).toBe(3);
});

test('past 50, reports are counted, the latest is shown, and the reporter is told', async () => {
  const code = await createWithFullReports();
  expect((await report(code, 'Fifty-first')).body.message).toContain('may not be read');
  const answers = await race(3, () => submit('/v1/reports', { link: code, reason: 'Latest', form_id: 'tapped' }));
  for (const { headers } of answers) expect((await open(headers.location)).text).toContain('may not be read');
  expect((await report(code, 'Spam', 'form-7')).body.message).not.toContain('may not be read');

  const seen = await reportsOn(code);
  expect([seen.count, seen.reasons.length, seen.reasons[0].reason]).toEqual([52, 51, 'Latest']);
  expect((await dismiss(code, seen)).status).toBe(200);
  expect(await reportsOn(code)).toBeUndefined();
  await report(code, 'Anew');
  expect((await reportsOn(code)).count).toBe(1);
});

test('a report past 50 that the admin has not seen stays open', async () => {
  const code = await createWithFullReports();
  const seen = await reportsOn(code);
  await report(code, 'Unread', 'late');
  await dismiss(code, seen);
  await report(code, 'Unread', 'late');
  expect(await reportsOn(code)).toMatchObject({ count: 1, reasons: [{ reason: 'Unread' }] });
  await dismiss(code);
  expect(await reportsOn(code)).toBeUndefined();
});

test.each([
  [400, 'Shorten the text to 1,000', { reason: `<b>${'x'.repeat(1000)}` }],
  [413, 'Shorten the text to 1,000', { reason: `<b>${'x'.repeat(1_100_000)}` }],
  [400, 'Check the address', { link: 'https://other.example/"><b>' }],
  [404, 'no such link', { link: 'unknown' }],
])('a report that gets %i says "%s", and keeps its text as text', async (status, advice, fields) => {
  const { code } = await create();
  const page = await submit('/v1/reports', { form_id: 'mine', link: code, reason: '<b>Spam', ...fields });
  expect(page.status).toBe(status);
  for (const part of [advice, 'required>&lt;b&gt;', 'value="mine"']) expect(page.text).toContain(part);
  expect(page.text).not.toContain('<b>');
});

test('a refused unlock leads back to the link with its query, and never shows the password', async () => {
  const { id, short_url } = await create({ password: 'sesame' });
  const page = await submit('/v1/unlock', { link: id, query: 'a=1&b="', password: 'hush'.repeat(51) });
  expect(page).toMatchObject({ status: 400, text: expect.stringContaining(`href="${short_url}?a=1&amp;b=&quot;"`) });
  expect(page.text).not.toContain('hush');
});

test.each([
  ['/v1/reports', 'Report a link', 401],
  ['/v1/reports/?sent=kept', 'Thank you', 401],
  ['/v1/unlock', 'Open the short link again', 405],
])('%s is a page for a browser, and JSON for a program', async (path, title, status) => {
  expect(await open(path)).toMatchObject({ status: 200, text: expect.stringContaining(`<h1>${title}`) });
  expect(await visit(path)).toMatchObject({ status, body: { error: expect.any(String) } });
});

test('a key gets the list of reports, whatever it accepts', async () => {
  expect((await api('GET', '/v1/reports', { headers: { accept } })).body).toHaveProperty('reports');
});

test('a blocked link says that it was harmful, also once deleted, and a disabled one does not', async () => {
  const { code } = await create({ url: 'https://phish.example/' });
  await api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'blocked', reason: 'Private note' } });
  await api('DELETE', `/v1/links/${code}`);
  for (const { status, text } of [await open(`/${code}`), await submit('/v1/unlock', { link: code })]) {
    expect([status, text]).toEqual([410, expect.stringContaining('harmful')]);
    expect(text).not.toMatch(/phish|Private note/);
  }
  expect(await visit(`/${code}`)).toMatchObject({ status: 410, body: { error: 'link_gone' } });

  const disabled = await create();
  await api('PATCH', `/v1/links/${disabled.code}`, { body: { disabled: true } });
  expect((await open(`/${disabled.code}`)).text).toContain('turned off');
});
