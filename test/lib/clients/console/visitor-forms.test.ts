// Reports, refusals and the warning's safe choice, as a visitor without scripts meets them.
import { expect, test } from '@jest/globals';
import { button, field, heading, shows, useConsole } from './support/console.js';
import { useDestination } from './support/destination.js';

const { service, newPage } = useConsole();
const destination = useDestination();

const reportsOn = async (code) =>
  (await service.api('GET', '/v1/reports')).body.reports.find((entry) => entry.code === code);
const reasonField = (page) => field(page, 'What is wrong with it?');

async function openReportForm(expectedErrors) {
  const { code } = await service.create({ url: destination.url });
  const page = await newPage({ javaScriptEnabled: false, expectedErrors });
  await page.goto(`/${code}+`);
  await page.getByText('Report this link').click();
  return { code, page };
}

async function send(page, reason) {
  await reasonField(page).fill(reason);
  await button(page, 'Send report').click();
}

test('the longest report is filed once, and its thanks can be reloaded and opened again', async () => {
  const { code, page } = await openReportForm();
  const reason = Array(91).fill('a=b & <€>%').join('\n');
  await send(page, reason);
  const thanks = heading(page, 'Thank you for your report');
  await thanks.waitFor();
  await page.reload();
  await thanks.waitFor();
  await page.goto(page.url());
  await thanks.waitFor();
  expect(await reportsOn(code)).toMatchObject({ count: 1, reasons: [{ reason }] });
});

test('a refused report can be corrected where it is, and leads back to the preview', async () => {
  const { code, page } = await openReportForm([400, 404]);
  await send(page, '   ');
  await shows(page.getByRole('alert'), 'Say what is wrong');
  const back = await page.getByRole('link', { name: 'Back to the link' }).getAttribute('href');
  expect(back).toBe(`${service.url}/${code}+`);

  const reason = 'Wants my\n</textarea> & more';
  await field(page, 'Short link').fill('mistyped');
  await send(page, reason);
  await shows(page.getByRole('alert'), 'no such link');
  expect(await reasonField(page).inputValue()).toBe(reason);
  await field(page, 'Short link').fill(code);
  await button(page, 'Send report').click();
  await heading(page, 'Thank you for your report').waitFor();
  expect((await reportsOn(code)).reasons).toMatchObject([{ reason }]);
});

test.each([
  ['a link', {}],
  ['a link with a password', { password: 'sesame' }],
])('the main choice of the warning for %s does not open it', async (_name, fields) => {
  const { code } = await service.create({ url: destination.url, ...fields });
  await service.api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'flagged', reason: 'Looks odd' } });
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto(`/${code}`);
  expect(await page.locator('.primary').allInnerTexts()).toEqual(['Do not open it']);
  await page.locator('.primary').click();
  await heading(page, 'The link was not opened').waitFor();
});

// Last, since it uses up this address's reports.
test('a report over the limit keeps its text, and says how long to wait in minutes', async () => {
  const { code, page } = await openReportForm([429]);
  for (let sent = 0; sent < 10; sent++) await service.api('POST', '/v1/reports', { body: { link: code, reason: 'x' } });
  await send(page, 'Took my card number');
  await shows(page.getByRole('alert'), ' minutes.');
  expect(await reasonField(page).inputValue()).toBe('Took my card number');
});
