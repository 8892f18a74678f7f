import { expect, test } from '@jest/globals';
import { button, heading, PHONE, shows, sidewaysOverflow, useConsole } from './support/console.js';
import { useDestination } from './support/destination.js';

const { service, newPage } = useConsole();
const destination = useDestination();

/** Opens a page on a phone, and checks that it fits and that its style sheet got past its own policy. */
async function visit(path, status) {
  const page = await newPage({ ...PHONE, expectedErrors: status === 200 ? [] : [status] });
  expect((await page.goto(path)).status()).toBe(status);
  expect(await sidewaysOverflow(page)).toBe(0);
  expect(await page.evaluate(() => getComputedStyle(document.body).fontFamily)).toContain('system-ui');
  return page;
}

async function flaggedLink(url) {
  const { code } = await service.create({ url });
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
  ['preview', async (url) => `/${(await service.create({ url })).code}+`, 'leads'],
  ['warning', async (url) => `/${await flaggedLink(url)}`, 'unsafe'],
])('the %s shows the destination as text, and goes on to exactly that', async (_name, pathTo, title) => {
  const url = new URL(`${destination.url}/${'w'.repeat(500)}'?a=1&amp;b="><img src=x>#'&lt;`).href;
  const page = await visit(await pathTo(url), 200);
  await shows(page.getByRole('heading'), title);
  await shows(page.getByRole('main'), url);
  await page.getByRole('link', { name: 'Continue' }).tap();
  await heading(page, 'Arrived').waitFor();
  expect(page.url()).toBe(url);
});

test("the warning's form files a report, without JavaScript", async () => {
  const code = await flaggedLink(destination.url);
  const page = await newPage({ javaScriptEnabled: false, expectedErrors: [400] });
  await page.goto(`/${code}`);
  const report = async (reason) => {
    if (!(await page.getByRole('textbox').isVisible())) await page.getByText('Report this link').click();
    await page.getByRole('textbox').fill(reason);
    await button(page, 'Send report').click();
  };
  await report('   ');
  await heading(page, 'That did not work').waitFor();
  await page.goBack();

  const reason = 'Wants 100% of my €€ & <more> + a=b';
  await report(reason);
  await shows(page.getByRole('heading'), 'Thank you');
  const { body } = await service.api('GET', '/v1/reports');
  expect(body.reports).toMatchObject([{ code, reasons: [{ reason }] }]);
});
