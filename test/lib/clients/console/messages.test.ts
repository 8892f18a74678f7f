import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  isInView,
  region,
  shows,
  TALL_PHONE,
  toasts,
  toggle,
  useConsole,
} from './support/console.js';
import { showsFault } from './support/issues.js';
import { shorten } from './support/shorten.js';

const { service, newAuthor, openLink, admin } = useConsole();

const edit = (id, body) => service.api('PATCH', `/v1/links/${id}`, { body });
const block = (id, reason) => service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'blocked', reason } });

test('each issue shows beside its field, whose section opens and which takes the focus', async () => {
  const author = await newAuthor();
  await service.create({ alias: 'expires_at' });
  const page = await author.open('/', { expectedErrors: [400, 404, 409] });
  const form = region(page, 'Shorten a link');
  await fill(form, { 'Long URL': 'example.com' });
  await toggle(page, 'More options');
  await toggle(page, 'Schedule');
  for (const [label, typed, message, others] of [
    ['Alias', 'summer sale', 'Use 1 to 64 letters, digits, "_" and "-"'],
    ['Alias', 'expires_at', 'The alias "expires_at" is taken.'],
    ['Expires', '2020-12-25T18:00', 'is in the past'],
    ['Tags', 'x'.repeat(51), 'is over 50 characters.'],
    ['URL after expiry', 'soon', 'is not a web address.'],
    ['Starts', '2099-02-01T09:00', 'The start must be before the expiry.', { Expires: '2099-01-01T09:00' }],
  ]) {
    await fill(form, { [label]: typed, ...others });
    await toggle(page, 'More options');
    await button(page, 'Shorten').click();
    await showsFault(field(form, label), message);
    expect(await form.locator('.problem').count()).toBe(0);
    await fill(form, { [label]: '' });
    await page.getByRole('alert').waitFor({ state: 'detached' });
  }
});

test('an issue without a field, and an error without issues, show at the foot of the form', async () => {
  const page = await (await newAuthor()).open('/', { expectedErrors: [400, 429] });
  const issues = [
    { path: ['url'], code: 'invalid', message: 'About the URL.' },
    { path: ['owner'], code: 'invalid', message: 'About the owner.' },
  ];
  for (const [status, json, foot] of [
    [400, { error: 'invalid_request', message: '"owner" is wrong.', issues }, 'About the owner.'],
    [429, { error: 'rate_limited', message: 'Try again in 1 hour.' }, 'Try again in 1 hour.'],
  ]) {
    await page.route('**/v1/links', (route) => route.fulfill({ status, json }), { times: 1 });
    await shorten(page, 'example.com');
    await becomes(() => page.locator('.problem').allInnerTexts(), [foot]);
  }
});

test('a change to a permanent redirect does not promise to reach everyone within a minute', async () => {
  const { page, id } = await openLink({ redirect_status: 308 });
  const warning = 'a browser that has followed this permanent redirect may keep it for up to a day.';
  await button(page, 'Edit').click();
  await fill(page, { Destination: 'example.org/new' });
  await confirm(page, 'Save');
  await shows(toasts(page), `Saved ${id}. New visitors will notice within about a minute, but ${warning}`);
  await button(page, 'Disable').click();
  await shows(toasts(page), `Disabled ${id}. New visitors will notice within about a minute, but ${warning}`);
  await button(page, 'Delete').click();
  await shows(page.getByRole('dialog'), warning);
  await confirm(page, 'Cancel');

  await page.getByRole('link', { name: 'Your links' }).click();
  await button(page, 'Select').click();
  await field(page, `Select ${id}`).check();
  await button(page, 'Delete').click();
  await shows(page.getByRole('dialog'), warning);
  await confirm(page, 'Cancel');
  await button(page, 'Change').click();
  await fill(page.getByRole('dialog'), { Change: 'Enable' });
  await button(page, 'Preview').click();
  await shows(page.getByRole('dialog'), warning);
});

test('a new destination that a split hides is said to reach no visitor', async () => {
  const split = ['a', 'b'].map((name) => ({ name, url: `https://example.com/${name}`, weight: 1 }));
  const { page, id } = await openLink({ split });
  await button(page, 'Edit').click();
  await shows(page.getByRole('dialog'), 'No visitor goes here while the link has a split.');
  await fill(page, { Destination: 'example.org/new' });
  await confirm(page, 'Save');
  await shows(toasts(page), `Saved ${id}. No visitor gets this destination, because the link has a split.`);
});

test('every status of a link shows, in the list, on its page and in the visitor check', async () => {
  const { page, id } = await openLink({ starts_at: '2099-01-01', before_url: 'example.com/soon' });
  await service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'flagged', reason: 'Odd' } });
  const badges = () => page.locator('.badge').allInnerTexts();
  await button(page, 'Refresh the stats').click();
  await becomes(badges, ['Scheduled', 'Flagged']);
  await shows(region(page, 'Link'), 'It is also flagged.');
  await shows(region(page, 'Link'), 'Reason: Odd');
  await shows(region(page, 'Routing'), 'First the visitor sees a warning.');
  await page.getByRole('link', { name: 'Your links' }).click();
  await button(page, `Edit ${id}`).waitFor();
  await becomes(badges, ['Scheduled', 'Flagged']);

  await block(id, 'Phishing');
  await service.api('DELETE', `/v1/links/${id}`);
  await fill(page, { Status: 'Deleted' });
  await becomes(badges, ['Deleted', 'Blocked', 'Scheduled']);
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
  await shows(toasts(page), `${id} is no longer deleted, but it is blocked and expired.`);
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
