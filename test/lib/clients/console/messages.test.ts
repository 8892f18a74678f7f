import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  fill,
  isInView,
  region,
  shows,
  TALL_PHONE,
  toasts,
  toggle,
  useConsole,
} from './support/console.js';
import { shorten } from './support/shorten.js';

const { service, newAuthor, openLink, admin } = useConsole();

const edit = (id, body) => service.api('PATCH', `/v1/links/${id}`, { body });
const block = (id, reason) => service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'blocked', reason } });
const plain = async (locator) => (await locator.innerText()).replace(/\s/g, ' ');

test("errors name fields as the form does, with the viewer's times, and leave typed text alone", async () => {
  const author = await newAuthor();
  await service.create({ alias: 'expires_at' });
  const page = await author.open('/', { timezoneId: 'Asia/Kolkata', expectedErrors: [400, 404, 409, 429] });
  await toggle(page, 'More options');
  await toggle(page, 'Schedule');
  const blank = { Alias: '', Tags: '', Expires: '', Starts: '', 'URL after expiry': '' };
  for (const [options, message] of [
    [{ Expires: '2020-12-25T18:00' }, 'The expiry (Dec 25, 2020, 6:00 PM) is in the past. Enter a time in the future.'],
    [{ Tags: 'x'.repeat(51) }, 'A tag is over 50 characters.'],
    [
      { Starts: '2099-02-01T09:00', Expires: '2099-01-01T09:00' },
      'The start (Feb 1, 2099, 9:00 AM) must be before the expiry (Jan 1, 2099, 9:00 AM).',
    ],
    [{ 'URL after expiry': 'soon' }, 'The URL after expiry is not a web address. Enter one such as'],
    [{ Alias: 'expires_at' }, 'The alias "expires_at" is taken.'],
  ]) {
    await shorten(page, 'example.com', { ...blank, ...options });
    await becomes(() => plain(page.getByRole('alert')), expect.stringContaining(message));
  }

  const json = { error: 'rate_limited', message: 'The limit of 100 links an hour is used up. Try again in 3595 s.' };
  await page.route('**/v1/links', (route) => route.fulfill({ status: 429, json }));
  await shorten(page, 'example.com', blank);
  await shows(page.getByRole('alert'), 'Try again in 1 hour.');
});

test('a link that the blocklist closed says why at the top, and its history is in plain words', async () => {
  const { page, id } = await openLink({ url: 'https://listed.example/' }, TALL_PHONE);
  await edit(id, { disabled: true });
  await service.api('PUT', '/v1/blocklist/listed.example', { body: {} });
  await becomes(async () => (await service.api('GET', `/v1/links/${id}`)).body.status, 'blocked');
  await page.reload();
  await isInView(region(page, 'Link').getByText('is on the blocklist'));
  await shows(region(page, 'History'), 'Blocked by the automatic safety check');
  await shows(region(page, 'History'), 'Disabled by');
  expect(await region(page, 'History').innerText()).not.toMatch(/Threat|rescan|→/);
});

test('on a phone, the history shows the new URL beside a long old one', async () => {
  const old = `https://example.com/${'old/'.repeat(400)}`;
  const { page, id } = await openLink({ url: old }, TALL_PHONE);
  await edit(id, { url: 'https://example.org/new' });
  await page.reload();
  const entry = region(page, 'History').getByRole('listitem').filter({ hasText: 'Updated' });
  await entry.evaluate((element) => element.scrollIntoView());
  await isInView(entry.getByText('https://example.org/new'));
  await button(entry, 'Show all').click();
  await shows(entry, old);
});

test('enabling and restoring say so when the link still does not work', async () => {
  const { page, id } = await openLink({ max_clicks: 1 });
  await service.api('POST', '/v1/unlock', { body: { link: id } });
  await button(page, 'Disable').click();
  await button(page, 'Enable').click();
  await shows(toasts(page), `${id} is no longer disabled, but it is expired.`);

  await block(id, 'Phishing');
  await button(page, 'Delete').click();
  expect(await page.getByRole('dialog').innerText()).not.toContain('Erase');
  await confirm(page, 'Delete');
  await button(page, 'Restore').click();
  await shows(toasts(page), `${id} is no longer deleted, but it is blocked.`);
  await shows(region(page, 'Link'), 'Reason: Phishing');
});

test('Delete tells an admin of Erase, which needs no delete first', async () => {
  const { id } = await service.create();
  const page = await admin(`/links/${id}`, { expectedErrors: [404] });
  await button(page, 'Delete').click();
  await shows(page.getByRole('dialog'), 'use Erase');
  await confirm(page, 'Cancel');
  await button(page, 'Erase').click();
  await fill(page, { 'The link’s code': id });
  await confirm(page, 'Erase');
  expect((await service.api('GET', `/v1/links/${id}`)).status).toBe(404);
});
