import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  field,
  heading,
  PHONE,
  shows,
  sidewaysOverflow,
  useConsole,
  WITH_DOMAINS,
} from './support/console.js';
import { useDestination } from './support/destination.js';

const { service, newPage, read } = useConsole(WITH_DOMAINS);
const destination = useDestination();

/** Opens a page on a phone, and checks that it fits and that its style sheet got past its own policy. */
async function visit(path, status, laterErrors = []) {
  const page = await newPage({ ...PHONE, expectedErrors: [status, ...laterErrors] });
  expect((await page.goto(path)).status()).toBe(status);
  expect(await sidewaysOverflow(page)).toBe(0);
  expect(await page.evaluate(() => getComputedStyle(document.body).fontFamily)).toContain('system-ui');
  return page;
}

async function flaggedLink(url, fields) {
  const { code } = await service.create({ url, ...fields });
  await service.api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'flagged', reason: 'Looks odd' } });
  return code;
}

test('an unknown code gets a page', async () => {
  await heading(await visit('/no-such-code', 404), 'Link not found').waitFor();
});

test('a link that is gone gets a page without its destination', async () => {
  const { code } = await service.create({ url: `${destination.url}/private` });
  await service.api('DELETE', `/v1/links/${code}`);
  const page = await visit(`/${code}`, 410);
  await shows(page.getByRole('heading'), 'no longer');
  expect(await page.content()).not.toContain('/private');
});

test.each([
  ['preview', async (url) => (await service.create({ url })).code, '+', 'leads'],
  ['warning', flaggedLink, '', 'unsafe'],
])('the %s shows the destination as text, and goes on to exactly that as one click', async (_, create, end, title) => {
  const url = new URL(`${destination.url}/${'w'.repeat(500)}'?a=1&amp;b="><img src=x>#'&lt;`).href;
  const code = await create(url);
  const page = await visit(`/${code}${end}`, 200);
  await shows(page.getByRole('heading'), title);
  await shows(page.getByRole('main'), url);
  await page.getByRole('link', { name: 'Continue' }).tap();
  await heading(page, 'Arrived').waitFor();
  expect(page.url()).toBe(url);
  await becomes(() => service.totalClicks(code), 1);
});

test("the warning's form files a report, without JavaScript", async () => {
  const code = await flaggedLink(destination.url);
  const page = await newPage({ javaScriptEnabled: false, expectedErrors: [400] });
  await page.goto(`/${code}`);
  await page.getByText('Report this link').click();
  const report = async (reason) => {
    await field(page, 'What is wrong with it?').fill(reason);
    await button(page, 'Send report').click();
  };
  await report('   ');
  await heading(page, 'Your report was not sent').waitFor();

  const reason = 'Wants 100% of my €€ & <more> + a=b';
  await report(reason);
  await shows(page.getByRole('heading'), 'Thank you');
  const { body } = await service.api('GET', '/v1/reports');
  expect(body.reports).toMatchObject([{ code, reasons: [{ reason }] }]);
});

async function unlock(page, password, verb = 'Continue') {
  await field(page, 'Password').fill(password);
  await button(page, verb).tap();
}

test.each([
  ['the default domain', {}],
  ['a further domain', { domain: 'b.localhost', alias: 'café/menu' }],
])('on %s, only the right password leads on, with the query, as one click', async (_name, naming) => {
  const password = 'sésame & <ouvre> 100%';
  const query = '?a=1&b=%20x+y&c=%22%3E';
  const link = await service.create({ url: `${destination.url}/private`, password, forward_query: true, ...naming });
  const page = await visit(link.short_url + query, 200, [403]);
  await unlock(page, 'wrong');
  await shows(page.getByRole('alert'), 'not the password');
  expect(await page.content()).not.toContain('/private');

  await unlock(page, password);
  await heading(page, 'Arrived').waitFor();
  expect(page.url()).toBe(`${destination.url}/private${query}`);
  await becomes(() => service.totalClicks(link.id), 1);
});

test('a click limit is used up by the button, and not by the page', async () => {
  const { id, short_url } = await service.create({ url: `${destination.url}/once`, max_clicks: 1 });
  const first = await visit(short_url, 200);
  const second = await visit(short_url, 200, [410]);
  await shows(first.getByRole('main'), 'limited number of times');
  expect((await read(id)).used_clicks).toBe(0);

  await button(first, 'Continue').tap();
  await heading(first, 'Arrived').waitFor();
  await button(second, 'Continue').tap();
  await shows(second.getByRole('main'), 'already opened');
  expect(await read(id)).toMatchObject({ used_clicks: 1, status: 'expired' });
});

test('a flagged link with a password warns on its form, without its destination', async () => {
  const page = await visit(`/${await flaggedLink(`${destination.url}/private`, { password: 'sesame' })}`, 200);
  await shows(page.getByRole('heading'), 'unsafe');
  expect(await page.content()).not.toContain('/private');
  await unlock(page, 'sesame', 'Continue anyway');
  await heading(page, 'Arrived').waitFor();
  expect(page.url()).toBe(`${destination.url}/private`);
});

test('a link that has not started says so, without its destination', async () => {
  const { short_url } = await service.create({ url: `${destination.url}/private`, starts_at: '2099-01-01' });
  const page = await visit(short_url, 404);
  await shows(page.getByRole('main'), 'not active yet');
  expect(await page.content()).not.toContain('/private');
});
