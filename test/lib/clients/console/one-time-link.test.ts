// An impatient visitor of a one-time link, in a real browser.
import { expect, test } from '@jest/globals';
import { becomes, button, heading, useConsole } from './support/console.js';
import { useDestination } from './support/destination.js';

const { service, newPage, read } = useConsole({ manualClock: true });
const destination = useDestination();

test.each([
  ['taps twice', (page) => page.evaluate(() => document.querySelector('button').click())],
  ['reloads', (page) => page.reload()],
])('a visitor who %s while the destination loads arrives, and nobody else does', async (_, loseNerve) => {
  const { id, short_url } = await service.create({ url: destination.url, max_clicks: 1 });
  const page = await newPage();
  await page.goto(short_url, { referer: 'http://news.localhost/story' });
  // To the page, an answer without content is the same as one that has not come: it stays on the form.
  destination.answerNextWithNothing();
  const asked = page.waitForResponse((response) => response.url().startsWith(destination.url));
  await button(page, 'Continue').click({ noWaitAfter: true });
  await asked;
  await service.advance(10);
  await loseNerve(page);
  await heading(page, 'Arrived').waitFor();

  const neighbour = await newPage({ expectedErrors: [410] });
  await neighbour.goto(short_url);
  await heading(neighbour, 'This link was already opened').waitFor();
  await becomes(async () => (await read(id)).clicks, 1);
  expect((await read(id)).used_clicks).toBe(1);
  const { top_referrers } = (await service.api('GET', `/v1/links/${id}/stats`)).body;
  expect(top_referrers).toEqual([{ referrer: 'news.localhost', clicks: 1 }]);
});
