import { expect, test } from '@jest/globals';
import { QR_MARKER } from '../../../../lambdas/contract/click-event.js';
import { becomes, button, field, heading, region, shows, useConsole } from './support/console.js';
import { useDestination } from './support/destination.js';
import { downloadCsv, tableRows, totals } from './support/stats.js';

const { service, newAuthor, read } = useConsole();
const destination = useDestination();

// No request is intercepted in this test, because that would turn off the browser's cache.
test.each([
  [302, 3],
  [301, 1],
])('three clicks on a %i link in one browser count as %i', async (redirect_status, counted) => {
  const author = await newAuthor();
  const [link, marker] = [await author.create({ url: destination.url, redirect_status }), await author.create()];
  const page = await author.open(`/links/${link.code}`);
  await heading(page, 'No clicks in this period').waitFor();

  for (let click = 0; click < 3; click++) {
    const [tab] = await Promise.all([page.context().waitForEvent('page'), page.locator('h1 a').click()]);
    await heading(tab, 'Arrived').waitFor();
    await tab.close();
  }
  // Once a later click has been counted, these have had their time.
  await service.visit(`/${marker.code}`);
  await becomes(async () => [(await read(marker.code)).clicks, (await read(link.code)).clicks], [1, counted]);
  await button(page, 'Refresh the stats').click();
  await becomes(() => totals(page), [`${counted}`, '1', '0']);
});

test("the chart and breakdowns show the clicks, on the viewer's calendar", async () => {
  const author = await newAuthor();
  const { code } = await author.create();
  const visit = (headers) => service.visit(`/${code}`, { headers });
  await visit({ referer: 'https://news.example/story', 'cloudfront-viewer-country': 'DE' });
  await visit({ referer: 'https://constructor/', 'cloudfront-viewer-country': 'DE' });
  await visit({ 'cloudfront-viewer-country': 'JP' });
  await visit({ 'user-agent': 'curl/8.0' });
  await becomes(
    async () => (await service.api('GET', `/v1/links/${code}/stats`)).body,
    expect.objectContaining({ total_clicks: 3, bot_clicks: 1 }),
  );

  // Their calendars are 25 hours apart, so at any time one of them differs from UTC's.
  for (const timeZone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    const { by_day } = (await service.api('GET', `/v1/links/${code}/stats?tz=${timeZone}`)).body;
    const formatDay = (date) => new Date(date).toUTCString().replace(/^(\w+), 0?(\d+) (\w+) (\d+).*/, '$1, $3 $2, $4');
    const page = await author.open(`/links/${code}`, { timezoneId: timeZone });
    await becomes(() => totals(page), ['3', '1', '1']);
    expect(await tableRows(page)).toEqual(by_day.map(({ date, clicks }) => [formatDay(date), `${clicks}`]));
    await shows(region(page, 'Countries'), 'Germany\n2\n67%\nJapan\n1\n33%');
    for (const name of ['news.example', 'constructor', 'Direct']) await shows(region(page, 'Referrers'), name);
    await shows(region(page, 'Browsers'), 'Chrome\n3');
    await shows(region(page, 'Systems'), 'Windows\n3');
    await shows(region(page, 'Devices'), 'Desktop\n3');
  }
});

test('the period can be changed, and the chart follows the pointer and the colour scheme', async () => {
  const author = await newAuthor();
  const { code } = await author.create();
  await service.visit(`/${code}`);
  await becomes(async () => (await read(code)).clicks, 1);
  const page = await author.open(`/links/${code}`, { expectedErrors: [400] });
  const rowCount = async () => (await tableRows(page)).length;

  await button(page, '7 days').click();
  await becomes(rowCount, 7);
  const painted = (colour) =>
    page.locator('canvas').evaluate((canvas, wanted) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((_, at) => at % 4 === 0 && wanted.every((part, index) => data[at + index] === part));
    }, colour);
  await becomes(() => painted([0x56, 0x70, 0xea]), true);
  await page.emulateMedia({ colorScheme: 'dark' });
  await becomes(() => painted([0x7c, 0x92, 0xfa]), true);
  await page.locator('.u-over').hover({ position: { x: 20, y: 20 } });
  await shows(page.locator('figcaption'), `${(await tableRows(page))[0][0]} · 0 clicks`);

  const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
  await button(page, 'Custom').click();
  await field(page, 'From').fill(day(-1));
  await field(page, 'To').fill(day(0));
  await becomes(rowCount, 48);

  await field(page, 'From').fill(day(-500));
  await shows(page.getByRole('alert'), '400');
  expect(await rowCount()).toBe(0);
});

test('variants and QR scans show once there are any, and the download holds the period on screen', async () => {
  const author = await newAuthor();
  const rules = [{ name: 'germany', if: { countries: ['DE'] }, url: 'https://example.com/de' }];
  const { id } = await author.create({ alias: 'menu/été', rules });
  const path = '/menu/%C3%A9t%C3%A9';
  await service.visit(path);
  await becomes(() => service.totalClicks(id), 1);
  const page = await author.open(`/links/${id}?days=7&interval=hour`, { timezoneId: 'Asia/Tokyo' });
  await becomes(() => totals(page), ['1', '1', '0']);
  expect(await region(page, 'Variants').count()).toBe(0);

  for (let scan = 0; scan < 2; scan++) {
    await service.visit(`${path}?${QR_MARKER}`, { headers: { 'cloudfront-viewer-country': 'DE' } });
  }
  await becomes(() => service.totalClicks(id), 3);
  await button(page, 'Refresh the stats').click();
  await shows(region(page, 'Clicks'), 'QR scans\n2');
  await shows(region(page, 'Variants'), 'germany\n2\n67%\nDefault\n1\n33%');

  const { name, text } = await downloadCsv(page);
  const [, from, to] = /^clicks-menu-été-([\d-]{10})-([\d-]{10})\.csv$/.exec(name);
  const query = new URLSearchParams({ from, to, tz: 'Asia/Tokyo', interval: 'hour', compare: 'true', format: 'csv' });
  expect(text).toBe((await service.api('GET', `/v1/links/${id}/stats?${query}`)).text);
  expect(text.match(/^hour,/gm)).toHaveLength(7 * 24);
});
