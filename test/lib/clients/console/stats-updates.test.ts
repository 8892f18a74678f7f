import { expect, test } from '@jest/globals';
import { becomes, button, field, focused, region, shows, useConsole } from './support/console.js';
import { recordStatsRequests, tableRows, totals } from './support/stats.js';
import { advanceTo, click, passTime } from './support/time.js';

const { service, newAuthor } = useConsole({ manualClock: true });

const DAY_MS = 86_400_000;
const today = (offset = 0) => new Date(service.clock.now() + offset * DAY_MS).toISOString().slice(0, 10);

/** On a new day at `time`, opens a page for an owner whose link has one click. */
async function openClicked(getPath, { time = '12:00', ...settings } = {}) {
  await advanceTo(service, `${today(1)}T${time}Z`);
  const author = await newAuthor();
  const { code } = await author.create({ tags: ['news'] });
  await click(service, `/${code}`);
  const page = await author.open(getPath(code), { time: service.clock.now(), ...settings });
  await becomes(async () => (await totals(page)).length > 0, true);
  return { author, code, page };
}

/** A headless browser has no tab to switch to. */
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'visibilityState', { value: value ? 'hidden' : 'visible', configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  }, hidden);

/** Records from now on whether anything shows that it is loading, or the chart is replaced. */
const watchFlicker = (page) =>
  page.locator('canvas').evaluateHandle((canvas) => {
    const seen = { flicker: false };
    new MutationObserver(() => {
      seen.flicker ||= !canvas.isConnected || document.querySelector('.skeleton, [aria-busy=true]') !== null;
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    return seen;
  });

test('new clicks appear, while the pointer and the focus stay as they are', async () => {
  const { page, code } = await openClicked((id) => `/links/${id}?from=${today(-4)}&to=${today()}`);
  await field(page, 'From').focus();
  const plot = page.locator('.u-over');
  await plot.hover({ position: { x: (await plot.boundingBox()).width - 20, y: 20 } });
  const caption = () => page.locator('figcaption').innerText();
  const [day] = (await tableRows(page)).at(-1);
  await becomes(caption, `${day} · 1 click`);
  const seen = await watchFlicker(page);

  await click(service, `/${code}`, 2);
  await passTime(page, 30);
  await becomes(caption, `${day} · 3 clicks`);
  await shows(region(page, 'Link'), 'All-time clicks\n3');
  expect(await seen.jsonValue()).toEqual({ flicker: false });
  expect([await focused(field(page, 'From')), await field(page, 'From').inputValue()]).toEqual([true, today(-4)]);
});

test('a top link keeps the focus when another overtakes it, and when it overtakes another', async () => {
  const { author, page, code } = await openClicked(() => '/overview');
  const rival = await author.create();
  const links = region(page, 'Top links').getByRole('link');
  await links.focus();
  for (const [leader, second] of [
    [rival.code, code],
    [code, rival.code],
    [rival.code, code],
  ]) {
    await click(service, `/${leader}`, 2);
    await passTime(page, 30);
    await becomes(() => links.allInnerTexts(), [leader, second]);
    expect(await focused(links.filter({ hasText: code }))).toBe(true);
  }
});

test('a hidden tab asks for nothing, and catches up and polls again on return', async () => {
  const { page, code } = await openClicked((id) => `/links/${id}`);
  await setHidden(page, true);
  await passTime(page, 5);
  const requests = recordStatsRequests(page);
  await click(service, `/${code}`);
  await passTime(page, 600, 30);
  expect(requests).toEqual([]);

  await setHidden(page, false);
  await becomes(() => totals(page), ['2', '1', '0']);
  await click(service, `/${code}`);
  await passTime(page, 30);
  await becomes(() => totals(page), ['3', '1', '0']);
});

test.each([
  ['a link', (id) => `/links/${id}`, 20, 45],
  ['a tag', () => '/overview?tag=news', 8, 13],
  ['a period that is over', (id) => `/links/${id}?from=${today(-9)}&to=${today(-2)}`, 0, 0],
])('an hour on the page of %s takes a bounded number of requests', async (_name, getPath, least, most) => {
  const { page } = await openClicked(getPath);
  const requests = recordStatsRequests(page);
  await passTime(page, 3600, 15);
  expect(requests.length).toBeGreaterThanOrEqual(least);
  expect(requests.length).toBeLessThanOrEqual(most);
});

test('a failed update keeps the figures and says so, until one succeeds', async () => {
  const { page } = await openClicked((id) => `/links/${id}`, { expectedErrors: [502] });
  await page.route('**/stats?*', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  await passTime(page, 30);
  await shows(page.getByRole('alert'), 'status 502');
  expect(await totals(page)).toEqual(['1', '1', '0']);
  await page.unroute('**/stats?*');
  await passTime(page, 30);
  await becomes(() => page.getByRole('alert').count(), 0);
});

test("a preset moves at the viewer's midnight, even if the next poll is minutes away", async () => {
  const settings = { time: '18:27', timezoneId: 'Asia/Kolkata' };
  const { page } = await openClicked(() => '/overview?tag=news&days=7', settings);
  const lastDays = async () => (await tableRows(page)).slice(-2).map(([, clicks]) => clicks);
  expect(await lastDays()).toEqual(['0', '1']);
  const seen = await watchFlicker(page);
  await passTime(page, 190, 10);
  await becomes(lastDays, ['1', '0']);
  expect(await seen.jsonValue()).toEqual({ flicker: false });
  await button(page, 'Custom').click();
  await becomes(() => field(page, 'To').inputValue(), today(1));
});
