import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  focused,
  heading,
  lists,
  OUTAGE,
  region,
  shows,
  unique,
  useSharedConsole,
} from './support/console.js';
import { shorten } from './support/shorten.js';

const { service, newAuthor, authorWith } = useSharedConsole();

const LIST = /\/v1\/links\?/;
const parameter = (route, name) => new URL(route.request().url()).searchParams.get(name);
const hasFocus = (page, code) => becomes(() => focused(page.getByRole('link', { name: code })), true);

test('search and filters narrow the list, and survive a visit to a link', async () => {
  const { open, codes } = await authorWith([
    { title: 'Spring & Summer 100%', imported_clicks: 12345 },
    { tags: ['a&b #1'] },
    { disabled: true },
  ]);
  const page = await open();
  await lists(page, codes);
  await shows(region(page, 'List of links'), '12,345 clicks');

  await field(page, 'Search').fill(' & summer 100% ');
  await lists(page, [codes[0]]);
  await page.getByRole('link', { name: codes[0] }).click();
  await region(page, 'History').waitFor();
  await page.goBack();
  await lists(page, [codes[0]]);
  expect(await field(page, 'Search').inputValue()).toBe('& summer 100%');

  await field(page, 'Status').selectOption('disabled');
  await heading(page, 'No links match').waitFor();
  await field(page, 'Search').fill('');
  await lists(page, [codes[2]]);

  await field(page, 'Status').selectOption('');
  await page.getByRole('link', { name: 'a&b #1' }).click();
  await lists(page, [codes[1]]);
  expect(await field(page, 'Tag').inputValue()).toBe('a&b #1');
});

test('pages follow one another with the keyboard at their first row, and a refresh keeps them', async () => {
  const { open, codes, create } = await authorWith(Array(60).fill({}));
  const page = await open();
  await lists(page, codes.slice(0, 25));
  await button(page, 'Show more').click();
  await lists(page, codes.slice(0, 50));
  await hasFocus(page, codes[25]);

  const { code } = await create();
  await button(page, 'Refresh the list').click();
  await lists(page, [code, ...codes.slice(0, 49)]);
  await button(page, 'Show more').click();
  await lists(page, [code, ...codes]);
  await hasFocus(page, codes[49]);
  expect(await button(page, 'Show more').count()).toBe(0);
});

test('empty pages are read on through, a few at a time, and never called the end', async () => {
  const author = await newAuthor();
  const link = await author.create();
  const page = await author.open('/keys');
  await page.route(LIST, (route) => {
    const next = Number(parameter(route, 'cursor')) + 1;
    return route.fulfill({
      json: next < 15 ? { links: [], next_cursor: `${next}` } : { links: [link], next_cursor: null },
    });
  });
  await page.goto('/app/#/');
  await button(page, 'Keep looking').waitFor();
  expect(await heading(page, 'No links yet').count()).toBe(0);
  await button(page, 'Keep looking').click();
  await lists(page, [link.code]);
});

test('a list that lags still shows what was just made, edited and deleted', async () => {
  const author = await authorWith([{ title: 'Before' }, {}]);
  const [edited, deleted] = author.codes;
  const links = await author.links();
  const page = await author.open();
  await page.route(LIST, (route) => route.fulfill({ json: { links, next_cursor: null } }));

  const alias = unique('new');
  await field(page, 'Long URL').fill('example.com');
  await page.getByText('More options').click();
  await field(page, 'Alias').fill(alias);
  await button(page, 'Shorten').click();
  await button(page, `Edit ${edited}`).click();
  await field(page.getByRole('dialog'), 'Title').fill('After');
  await confirm(page, 'Save');
  await page.getByRole('link', { name: deleted }).click();
  await button(page, 'Delete').click();
  await confirm(page, 'Delete');

  await page.goBack();
  await lists(page, [alias, edited]);
  await shows(region(page, 'List of links'), 'After');
  await Promise.all([page.waitForResponse(`**/v1/links/${alias}`), button(page, 'Refresh the list').click()]);
  await lists(page, [alias, edited]);
});

test('a link that was made here and deleted elsewhere is gone after Refresh', async () => {
  const author = await authorWith([{}]);
  const page = await author.open();
  const alias = unique('brief');
  await shorten(page, 'example.com', { Alias: alias });
  await lists(page, [alias, ...author.codes]);
  await service.api('DELETE', `/v1/links/${alias}`);
  await becomes(async () => (await author.links()).length, 1);
  await button(page, 'Refresh the list').click();
  await lists(page, author.codes);
});

test('a slow answer to an earlier search does not replace a later one', async () => {
  const { open, codes } = await authorWith([{ title: 'slow' }, { title: 'quick' }]);
  const page = await open();
  const held = [];
  await page.route(LIST, (route) => (parameter(route, 'q') === 'slow' ? held.push(route) : route.continue()));
  await field(page, 'Search').fill('slow');
  await becomes(() => held.length, 1);
  await page.getByRole('status', { name: 'Loading' }).waitFor();
  await field(page, 'Search').fill('quick');
  await lists(page, [codes[1]]);

  await Promise.all([page.waitForEvent('requestfinished'), held[0].continue()]);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await lists(page, [codes[1]]);
});

test('a failed page keeps those before it, and can be tried again', async () => {
  const { open, codes } = await authorWith(Array(30).fill({}));
  const page = await open('/', { expectedErrors: [503] });
  await lists(page, codes.slice(0, 25));
  await page.route(LIST, (route) => route.fulfill(OUTAGE), { times: 1 });
  await button(page, 'Show more').click();
  await shows(page.getByRole('alert'), 'Back soon.');
  await lists(page, codes.slice(0, 25));
  await button(page, 'Try again').click();
  await lists(page, codes);
  await hasFocus(page, codes[25]);
});
