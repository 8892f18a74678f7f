import { expect, test } from '@jest/globals';
import { button, confirm, field, fill, lists, region, shows, toggle, useConsole } from './support/console.js';

const { service, newAuthor, openLink, read } = useConsole({ env: { SHORTLINK_CODE_STYLE: 'readable' } });

const unlockStatus = async (link, password) =>
  (await service.api('POST', '/v1/unlock', { key: null, body: { link, password } })).status;

test('a plain link on one domain shows none of the further options', async () => {
  const { page, code } = await openLink();
  await button(page, 'Edit').click();
  await field(page, 'Title').waitFor();
  expect(await page.locator('details[open]').count()).toBe(0);
  expect(await region(page, 'Routing').count()).toBe(0);
  await page.goto('/app/#/');
  await lists(page, [code]);
  expect([await field(page, 'Domain').count(), await page.locator('.mark').count()]).toEqual([0, 0]);
});

test("the code style is the service's unless one is chosen, and an alias has none", async () => {
  const author = await newAuthor();
  const page = await author.open();
  for (const [options, style] of [
    [{}, 'readable'],
    [{ 'Code style': 'default' }, 'default'],
    [{ 'Code style': 'spoken', Alias: 'named' }, null],
  ]) {
    await toggle(page, 'More options');
    await fill(page, { 'Long URL': 'example.com', ...options });
    const [response] = await Promise.all([page.waitForResponse('**/v1/links'), button(page, 'Shorten').click()]);
    const link = await response.json();
    expect(link.code_style).toBe(style);
    await shows(page.locator('.made'), link.code);
  }
});

test('a schedule, a password, a limit and an external id arrive, and are marked in the list', async () => {
  const author = await newAuthor();
  const page = await author.open('/', { timezoneId: 'Asia/Kathmandu' });
  for (const title of ['More options', 'Schedule', 'Password and', 'Integration']) await toggle(page, title);
  expect(await field(page, 'Password').getAttribute('autocomplete')).toBe('new-password');
  await fill(page, {
    'Long URL': 'example.com',
    Starts: '2099-01-01T05:45',
    'URL before the start': 'example.com/soon',
    'URL after expiry': 'example.com/over',
    Password: 'sesame',
    'Click limit': '10',
    'External id': ' order-1 ',
  });
  await button(page, 'Create link').click();
  await shows(page.getByRole('listitem'), 'Scheduled\nPassword\n0 of 10 used');
  const [link] = await author.links();
  expect(link).toMatchObject({
    starts_at: '2099-01-01T00:00:00.000Z',
    before_url: 'https://example.com/soon',
    expired_url: 'https://example.com/over',
    has_password: true,
    max_clicks: 10,
    external_id: 'order-1',
  });
  expect(await field(page, 'Password').inputValue()).toBe('');

  await fill(page, { Status: 'active' });
  await lists(page, []);
  await fill(page, { Status: 'scheduled' });
  await lists(page, [link.code]);
});

test('a password is set, changed and removed, and the history says only that', async () => {
  const { page, id } = await openLink();
  const dialog = page.getByRole('dialog');
  await button(page, 'Edit').click();
  await toggle(dialog, 'Password and');
  await fill(dialog, { Password: ' first secret ' });
  await confirm(page, 'Save');
  await shows(region(page, 'History'), 'Password: set');
  expect(await unlockStatus(id, ' first secret ')).toBe(303);

  await button(page, 'Edit').click();
  await fill(dialog, { Password: 'change' });
  expect(await field(dialog, 'New password').inputValue()).toBe('');
  await fill(dialog, { 'New password': 'second secret' });
  await confirm(page, 'Save');
  await shows(region(page, 'History'), 'Password: changed');
  expect([await unlockStatus(id, ' first secret '), await unlockStatus(id, 'second secret')]).toEqual([403, 303]);

  await button(page, 'Edit').click();
  await fill(dialog, { Password: 'remove' });
  await confirm(page, 'Save');
  await shows(region(page, 'History'), 'Password: removed');
  expect((await read(id)).has_password).toBe(false);
});

test('a link that has used up its clicks says so, and emptied options are cleared', async () => {
  const { page, id } = await openLink({ max_clicks: 1, expired_url: 'https://example.com/over', external_id: 'a' });
  await unlockStatus(id);
  await page.reload();
  await shows(region(page, 'Link'), '1 of 1 used');
  await shows(region(page, 'Link'), 'Raise or clear its click limit');
  await button(page, 'Edit').click();
  await fill(page.getByRole('dialog'), { 'Click limit': '', 'URL after expiry': '', 'External id': '' });
  await confirm(page, 'Save');
  expect(await read(id)).toMatchObject({ status: 'active', max_clicks: null, expired_url: null, external_id: null });
});
