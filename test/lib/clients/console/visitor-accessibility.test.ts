import { expect, test } from '@jest/globals';
import { race } from '../../../support/client.js';
import { expectAccessible } from './support/axe.js';
import { button, field, heading, sidewaysOverflow, useConsole } from './support/console.js';

const { service, newPage } = useConsole();

/** Makes a link, and gives its path. */
const link =
  (fields, { state, end = '' } = {}) =>
  async () => {
    const links = [{ url: `https://example.com/${'long/'.repeat(200)}`, ...fields }];
    const { code } = (await service.api('POST', '/v1/links/batch', { body: { links } })).body.results[0].link;
    if (state) await service.api('PUT', `/v1/links/${code}/moderation`, { body: { state, reason: 'Looks odd' } });
    return `/${code}${end}`;
  };

const openReportForm = (page) => page.getByText('Report this link').click();

async function sendBlankReport(page) {
  await openReportForm(page);
  await field(page, 'What is wrong with it?').fill(' ');
  await button(page, 'Send report').click();
}

async function guess(page) {
  await field(page, 'Password').fill('wrong');
  await button(page, 'Continue').click();
  await page.getByRole('alert').waitFor();
}

async function guessTooOften(page) {
  await race(10, () => service.api('POST', '/v1/unlock', { body: { link: page.url(), password: 'wrong' } }));
  await guess(page);
}

async function unlockTooLate(page) {
  await service.api('POST', '/v1/unlock', { body: { link: page.url() } });
  await button(page, 'Continue').click();
}

const WARNING = 'Warning: this link may be unsafe';

test.each(
  [
    ['the preview and its report form', 'Where this link leads', link({}, { end: '+' }), openReportForm],
    ['the warning', WARNING, link({}, { state: 'flagged' })],
    ['the warning with a password', WARNING, link({ password: 'sesame' }, { state: 'flagged' })],
    ['the safe choice', 'The link was not opened', () => '/app/not-opened'],
    ['a click limit', 'Open this link', link({ max_clicks: 1 })],
    ['a wrong password', 'This link needs a password', link({ password: 'sesame' }), guess],
    ['too many wrong passwords', 'This link needs a password', link({ password: 'sesame' }), guessTooOften],
    ['a refused unlock', 'This link was already opened', link({ max_clicks: 1 }), unlockTooLate],
    ["the unlock's address", 'Open the short link again', () => '/v1/unlock'],
    ['an unknown code', 'Link not found', () => '/no-such-code'],
    ['a link before its start', 'This link is not active yet', link({ starts_at: '2099-01-01' })],
    ['an expired link', 'This link is no longer active', link({ expires_at: '2020-01-01' })],
    ['a blocked link', 'This link was taken down', link({}, { state: 'blocked' })],
    ['the empty report form', 'Report a link', () => '/v1/reports'],
    ['a refused report', 'Your report was not sent', link({}, { end: '+' }), sendBlankReport],
    ['the thanks', 'Thank you for your report', () => '/v1/reports?sent=counted'],
  ].map(([name, title, getPath, act]) => ({ name, title, getPath, act })),
)('$name is accessible, and fits a phone', async ({ title, getPath, act }) => {
  const page = await newPage({ viewport: { width: 320, height: 640 }, expectedErrors: [400, 403, 404, 410, 429] });
  await page.goto(await getPath());
  await act?.(page);
  await heading(page, title).waitFor();
  expect(await sidewaysOverflow(page)).toBe(0);
  await expectAccessible(page);
});
