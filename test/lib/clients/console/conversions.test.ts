import { expect, test } from '@jest/globals';
import { BROWSER, eventually, race } from '../../../support/client.js';
import { expectAccessible } from './support/axe.js';
import { button, confirm, region, shows, toggle, useSharedConsole } from './support/console.js';

const { service, newAuthor, openLink, read } = useSharedConsole();
const side = (name) => ({ name, url: `https://example.com/${name}`, weight: 1 });

test('a link shows nothing of conversions until it tracks them', async () => {
  const { page, id } = await openLink();
  await shows(region(page, 'Clicks'), 'No clicks');
  expect(await region(page, 'Conversions').count()).toBe(0);
  await button(page, 'Edit').click();
  await toggle(page, 'Integration');
  await page.getByLabel('Track conversions').check();
  await confirm(page, 'Save');
  await shows(region(page, 'Conversions'), 'None have been reported');
  expect((await read(id)).track_conversions).toBe(true);
});

test("a split's card names the winner, and makes it the only destination", async () => {
  const author = await newAuthor();
  const { key, owner } = author;
  const { id } = await author.create({ track_conversions: true, split: [side('old'), side('b')] });
  const visit = (at) => service.visit(`/${id}`, { headers: { 'user-agent': `${BROWSER} ${at}` } });
  const urls = (await race(100, visit)).map(({ headers }) => new URL(headers.location));
  const convert = (name, count) =>
    race(count, (at) => {
      const click = urls.filter(({ pathname }) => pathname === `/${name}`)[at].searchParams.get('sl_click');
      const body = { click, id: click, name: at ? 'purchase' : 'renewal', value: 1050, currency: at ? 'EUR' : 'JPY' };
      return service.api('POST', '/v1/conversions', { key, body });
    });
  await Promise.all([convert('old', 25), convert('b', 1)]);
  const split = [{ ...side('old'), name: '<b>new</b>' }, side('b')];
  await service.api('PATCH', `/v1/links/${id}`, { body: { split } });
  await eventually(async () => expect(await service.totalClicks(id)).toBe(100));

  const viewer = await (await newAuthor({ owner, role: 'viewer' })).open(`/links/${id}`);
  await shows(region(viewer, 'Split results'), '“<b>new</b>” converts best');
  expect(await button(viewer, 'Make this the only destination').count()).toBe(0);
  await viewer.goto('/app/#/overview');
  await shows(region(viewer, 'Conversions'), 'JPY\u00a02,100');

  const page = await author.open(`/links/${id}`);
  const winner = page.getByRole('group', { name: '<b>new</b>' });
  for (const text of ['Converts best', 'as “old”', 'EUR\u00a0252.00', 'JPY\u00a01,050']) await shows(winner, text);
  await expectAccessible(page);
  await button(winner, 'Make this the only destination').click();
  await confirm(page, 'End the split');
  await region(page, 'Split results').waitFor({ state: 'detached' });
  expect(await read(id)).toMatchObject({ url: side('old').url, split: [] });
});
