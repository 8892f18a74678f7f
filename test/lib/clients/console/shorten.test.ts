import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  clipboard,
  field,
  heading,
  holdNext,
  lists,
  loseNextAnswer,
  OUTAGE,
  shows,
  toasts,
  unique,
  useSharedConsole,
} from './support/console.js';
import { showsFault } from './support/issues.js';
import { shorten } from './support/shorten.js';

const { service, newAuthor, read } = useSharedConsole();

async function madeCode(page) {
  await page.getByText('Copied to the clipboard').waitFor();
  return (await clipboard(page)).replace(`${service.url}/`, '');
}

test('a pasted address is shortened, copied and listed', async () => {
  const page = await (await newAuthor()).open();
  await heading(page, 'No links yet').waitFor();
  expect(await field(page, 'Alias').isVisible()).toBe(false);

  await shorten(page, '  example.com/sale?week=1 ');
  const code = await madeCode(page);
  expect(await read(code)).toMatchObject({ url: 'https://example.com/sale?week=1', title: null, expires_at: null });
  await lists(page, [code]);
  expect(await field(page, 'Long URL').inputValue()).toBe('');
});

test("every option arrives, with the expiry read in the viewer's zone", async () => {
  const page = await (await newAuthor()).open('/', { timezoneId: 'Asia/Kathmandu' });
  const alias = unique('sale');
  await page.getByText('More options').click();
  await field(page, 'Redirect').selectOption('308');
  await page.getByLabel('query string').check();
  await shorten(page, 'https://example.com/', {
    Alias: ` ${alias} `,
    Title: 'Spring sale',
    Tags: 'print, spring sale,,Print, PRINT ',
    Expires: '2099-01-01T05:45',
  });
  expect(await read(await madeCode(page))).toMatchObject({
    code: alias,
    title: 'Spring sale',
    tags: ['print', 'spring sale'],
    expires_at: '2099-01-01T00:00:00.000Z',
    redirect_status: 308,
    forward_query: true,
  });
});

test('an error is explained and loses nothing', async () => {
  const page = await (await newAuthor()).open('/', { expectedErrors: [400] });
  const url = 'ftp://example.com/file';
  await shorten(page, url, { Title: 'Kept' });
  const { issues } = (await service.api('POST', '/v1/links', { body: { url } })).body;
  await showsFault(field(page, 'Long URL'), issues[0].message);
  expect([await field(page, 'Long URL').inputValue(), await field(page, 'Title').inputValue()]).toEqual([url, 'Kept']);
});

test('a taken alias offers free ones', async () => {
  const { code: taken } = await service.create({ alias: unique('taken') });
  const page = await (await newAuthor()).open('/', { expectedErrors: [404, 409] });
  await shorten(page, 'https://example.com/mine', { Alias: taken });
  const offer = page.getByRole('button', { name: /^Use / }).first();
  const alias = (await offer.innerText()).replace('Use ', '');
  await offer.click();
  expect(await read(await madeCode(page))).toMatchObject({ code: alias, url: 'https://example.com/mine' });
});

test('a retry after a lost answer makes no second link, but a new request does', async () => {
  const author = await newAuthor();
  const page = await author.open('/', { expectedErrors: ['ERR_CONNECTION_RESET'] });
  await loseNextAnswer(page, 'POST', '**/v1/links');
  await shorten(page, 'https://example.com/once');
  await shows(page.getByRole('alert'), 'did not answer');
  await becomes(async () => (await author.links()).length, 1);
  const [{ code }] = await author.links();

  await button(page, 'Shorten').click();
  expect(await madeCode(page)).toBe(code);
  await shorten(page, 'https://example.com/once');
  await becomes(async () => (await author.links()).length, 2);
});

test('a second press while the first is under way sends nothing, and later typing is kept', async () => {
  const page = await (await newAuthor()).open();
  const held = [];
  await page.route('**/v1/links', (route) => held.push(route));
  await shorten(page, 'https://example.com/first');
  await button(page, 'Shorten').click();
  await field(page, 'Long URL').fill('https://example.com/next');
  await held[0].continue();
  await madeCode(page);
  expect(held).toHaveLength(1);
  expect(await field(page, 'Long URL').inputValue()).toBe('https://example.com/next');
  await shows(page.locator('.made'), 'For example.com/first');
});

test.each([
  ['succeeds', (request) => request.continue(), ', for example.com/first.'],
  ['fails', (request) => request.fulfill(OUTAGE), 'Shortening example.com/first failed. Back soon.'],
])('a second URL is shortened during a slow save, and a toast says that the first %s', async (_, answer, message) => {
  const page = await (await newAuthor()).open('/', { expectedErrors: [503] });
  const sent = await holdNext(page, 'POST', '**/v1/links');
  await shorten(page, 'example.com/first');
  const first = await sent();
  await shorten(page, 'example.com/second');
  expect((await read(await madeCode(page))).url).toBe('https://example.com/second');
  await answer(first);
  await shows(toasts(page), message);
  await shows(page.locator('.made'), 'For example.com/second');
});

test('a comma after a host is dropped, and two URLs are refused, also if they are pasted on two lines', async () => {
  const page = await (await newAuthor()).open('/', { expectedErrors: [400] });
  await shorten(page, 'www.example.com,');
  expect((await read(await madeCode(page))).url).toBe('https://www.example.com/');
  for (const blank of [' ', '\n']) {
    await page.evaluate(
      (text) => navigator.clipboard.writeText(text),
      `https://a.example/1${blank}https://b.example/2`,
    );
    await field(page, 'Long URL').clear();
    await page.keyboard.press('ControlOrMeta+v');
    await button(page, 'Shorten').click();
    await showsFault(field(page, 'Long URL'), 'holds more than one address.');
  }
});

test('a refused clipboard is not reported as a copy', async () => {
  const page = await (await newAuthor()).open();
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('Denied', 'NotAllowedError'));
  });
  await shorten(page, 'https://example.com/');
  await button(page, 'Copy').click();
  await page.getByText('did not allow copying').waitFor();
  expect(await page.getByText('Copied').count()).toBe(0);
});
