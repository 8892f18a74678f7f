// A browser that has unlocked a link gets through again, and the visitor keeps the referrer that they came with.
import { expect, test } from '@jest/globals';
import { eventually, race } from '../../support/client.js';
import { createFormBrowser } from '../../support/form-browser.js';
import { useService } from '../../support/service.js';

const service = useService({ manualClock: true, env: { SHORTLINK_DOMAINS: 'b.localhost' } });
const { api, create, visit } = service;
const [SECRET, AFTER] = ['https://secret.example/plans', 'https://example.com/after'];
const THROUGH = { left: SECRET };
const TOO_LATE = { status: 410, text: expect.stringContaining('already opened') };
const NEWS = { referer: 'https://www.news.example/story?reader=ann' };

const newBrowser = (options) => createFormBrowser(service, options);

/** The link and its stats, once every click so far has been counted. */
async function readCounted({ id }) {
  const last = await create();
  await visit(`/${last.code}`);
  await eventually(async () => expect(await service.clicksOn(last.code)).toBe(1));
  const [link, stats] = await Promise.all(['', '/stats'].map((path) => api('GET', `/v1/links/${id}${path}`)));
  return { ...link.body, ...stats.body };
}

test.each([
  [{ max_clicks: 1 }, 1],
  [{ max_clicks: 3 }, 1],
  [{ max_clicks: 1, password: 'sesame', domain: 'b.localhost' }, 1],
  [{ password: 'sesame' }, 0],
])('with %j, a form that is sent five times at once lets each through, as one click', async (fields, used_clicks) => {
  const link = await create({ url: SECRET, ...fields });
  const browser = newBrowser({ keepsCookies: false });
  const form = await browser.open(link.short_url);
  expect(await race(5, () => browser.submit(form, { password: 'sesame' }))).toEqual(Array(5).fill(THROUGH));
  expect(await readCounted(link)).toMatchObject({ used_clicks, total_clicks: 1 });
});

test.each([
  ['taps again', (browser, form) => browser.submit(form)],
  ['reloads', (browser, form) => browser.open(form.url)],
])('a visitor who %s before the answer has come gets through, and is counted', async (_, tryAgain) => {
  const link = await create({ url: SECRET, max_clicks: 1, forward_query: true });
  const browser = newBrowser();
  const form = await browser.open(`${link.short_url}?a=%2f&a`, NEWS);
  await browser.submit(form, {}, { isDropped: true });
  await service.advance(10);
  expect(await tryAgain(browser, form)).toEqual({ left: `${SECRET}?a=%2f&a` });
  expect(await readCounted(link)).toMatchObject({
    used_clicks: 1,
    total_clicks: 1,
    top_referrers: [{ referrer: 'news.example', clicks: 1 }],
  });
});

test.each([
  [{}, TOO_LATE],
  [{ expired_url: AFTER }, { left: AFTER }],
])('with %j, only the browser that unlocked gets through again, for ten minutes', async (fields, refused) => {
  const link = await create({ url: SECRET, max_clicks: 1, ...fields });
  const [browser, neighbour] = [newBrowser(), newBrowser()];
  const neighboursForm = await neighbour.open(link.short_url);
  expect(await browser.submit(await browser.open(link.short_url))).toEqual(THROUGH);
  expect(await neighbour.submit(neighboursForm)).toMatchObject(refused);

  await service.advance(599);
  expect(await neighbour.open(link.short_url)).toMatchObject(refused);
  expect(await browser.open(link.short_url)).toEqual(THROUGH);
  await service.advance(1);
  expect(await browser.open(link.short_url)).toMatchObject(refused);
  expect(await readCounted(link)).toMatchObject({ used_clicks: 1, total_clicks: fields.expired_url ? 4 : 1 });
});

test('a browser uses a further click after ten minutes, and one for each link', async () => {
  const [link, other] = await race(2, () => create({ url: SECRET, max_clicks: 5 }));
  const browser = newBrowser();
  const pass = async ({ short_url }) => expect(await browser.submit(await browser.open(short_url))).toEqual(THROUGH);
  for (const each of [link, other, link]) await pass(each);
  await service.advance(600);
  await pass(link);
  expect([await readCounted(link), await readCounted(other)]).toMatchObject([
    { used_clicks: 2, total_clicks: 2 },
    { used_clicks: 1, total_clicks: 1 },
  ]);
});

test.each([[{ disabled: true }], [{ password: 'another' }]])('an edit to %j ends those ten minutes', async (body) => {
  const link = await create({ url: SECRET, max_clicks: 1, password: 'sesame' });
  const browser = newBrowser();
  const form = await browser.open(link.short_url);
  await browser.submit(form, { password: 'sesame' });
  expect((await browser.submit(form, { password: 'wrong' })).status).toBe(403);
  await api('PATCH', `/v1/links/${link.id}`, { body });
  await service.advance(15);
  expect([await browser.open(link.short_url), await browser.submit(form, { password: 'sesame' })]).toMatchObject([
    { status: 410 },
    { status: 410 },
  ]);
});

test('the way back in opens nothing for a browser that has not unlocked', async () => {
  const link = await create({ url: SECRET, max_clicks: 1 });
  const browser = newBrowser();
  await browser.open(link.short_url);
  expect((await browser.open(`/v1/unlock/again?link=${link.id}`)).text).toContain('Open this link');
  expect((await browser.open('/v1/unlock/again?link=unknown')).text).toContain('<h1>Link not found');
  expect((await readCounted(link)).used_clicks).toBe(0);
});

test('a program that comes too late is told so too', async () => {
  const { code } = await create({ max_clicks: 1 });
  const browser = newBrowser();
  await browser.submit(await browser.open(`/${code}`));
  await service.advance(10);
  expect(await visit(`/${code}`)).toMatchObject({ ...TOO_LATE, body: { error: 'link_gone' } });
});

test('the referrer is the page before the form, also after a wrong password', async () => {
  const link = await create({ url: SECRET, password: 'sesame' });
  for (const from of [NEWS, {}]) {
    const browser = newBrowser();
    const form = await browser.open(link.short_url, from);
    expect(form.text).not.toContain('reader=ann');
    const again = await browser.submit(form, { password: 'wrong' });
    expect(await browser.submit(again, { password: 'sesame' })).toEqual(THROUGH);
  }
  expect((await readCounted(link)).top_referrers).toEqual([
    { referrer: 'direct', clicks: 1 },
    { referrer: 'news.example', clicks: 1 },
  ]);
});

test.each(['preview', 'warning'])('the referrer is the page before a %s, also if that is shown twice', async (page) => {
  const link = await create({ url: SECRET });
  if (page === 'warning')
    await api('PUT', `/v1/links/${link.id}/moderation`, { body: { state: 'flagged', reason: 'Odd' } });
  const browser = newBrowser();
  const goOn = ({ text }) => browser.open(/href="([^"]*)"[^>]*>Continue/.exec(text)[1]);
  const shown = await browser.open(`${link.short_url}${page === 'preview' ? '+' : ''}`, NEWS);
  await service.advance(1800);
  expect(await goOn(await goOn(shown))).toEqual(THROUGH);
  expect((await readCounted(link)).top_referrers).toEqual([{ referrer: 'news.example', clicks: 1 }]);
});

test("a bare code in a domain's report form is that domain's link", async () => {
  const [, branded] = await Promise.all([undefined, 'b.localhost'].map((domain) => create({ alias: 'twin', domain })));
  await create({ alias: 'single' });
  const browser = newBrowser();
  const form = await browser.open(new URL('/v1/reports', branded.short_url));
  expect((await browser.submit(form, { link: 'single', reason: 'Spam' })).status).toBe(404);
  expect((await browser.submit(form, { link: 'twin', reason: ' ' })).text).toContain(`value="${branded.short_url}"`);
  await browser.submit(form, { link: 'twin', reason: 'Spam' });
  expect((await api('GET', '/v1/reports')).body.reports).toMatchObject([{ id: branded.id }]);
});
