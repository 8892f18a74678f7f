import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  clipboard,
  confirm,
  field,
  heading,
  lists,
  loseNextAnswer,
  region,
  shows,
  toasts,
  useSharedConsole,
} from './support/console.js';

const { service, openLink, read } = useSharedConsole();

const awkward = { title: 'Two\nlines', tags: ['Berlin, Germany', 'old'], expires_at: '2099-06-30' };

test('an edit sends only what changed, with the version it began from, and enters the history', async () => {
  const { page, code, patches } = await openLink(awkward, { timezoneId: 'America/St_Johns' });
  await button(page, 'Edit').click();
  expect(await field(page, 'Expires').inputValue()).toBe('2099-06-30T21:29');
  await confirm(page, 'Save');
  expect(patches).toEqual([]);

  await button(page, 'Edit').click();
  await field(page, 'Destination').fill('https://example.org/new');
  await button(page, 'Remove tag old').click();
  await field(page, 'Tags').fill('new');
  await confirm(page, 'Save');
  expect(patches).toEqual([['"1"', { url: 'https://example.org/new', tags: ['Berlin, Germany', 'new'] }]]);
  expect(await read(code)).toMatchObject({ title: awkward.title, expires_at: '2099-06-30T23:59:59.999Z' });
  await shows(region(page, 'Link'), 'https://example.org/new');
  await shows(region(page, 'History'), 'Destination: https://example.com/ → https://example.org/new');
});

test('emptied fields are cleared', async () => {
  const { page, code } = await openLink(awkward);
  await button(page, 'Edit').click();
  for (const label of ['Title', 'Expires']) await field(page, label).fill('');
  await confirm(page, 'Save');
  expect(await read(code)).toMatchObject({ title: null, expires_at: null, tags: awkward.tags });
});

test("another's edit is named and not overwritten, and the typing is kept", async () => {
  const { page, code } = await openLink({}, { expectedErrors: [412] });
  await button(page, 'Edit').click();
  await field(page, 'Title').fill('Mine');
  await service.api('PATCH', `/v1/links/${code}`, { body: { url: 'https://example.org/theirs' } });
  await button(page, 'Save').click();
  await shows(page.getByRole('alert'), 'Destination: https://example.com/ → https://example.org/theirs');
  expect((await read(code)).title).toBeNull();
  expect(await field(page, 'Destination').inputValue()).toBe('https://example.org/theirs');

  await field(page, 'I have seen their changes').check();
  await confirm(page, 'Save');
  expect(await read(code)).toMatchObject({ title: 'Mine', url: 'https://example.org/theirs' });
});

test("a save whose answer was lost is not taken for another's edit", async () => {
  const { page, code } = await openLink({}, { expectedErrors: [412, 'ERR_CONNECTION_RESET'] });
  await loseNextAnswer(page, 'PATCH', `**/v1/links/${code}`);
  await button(page, 'Edit').click();
  await field(page, 'Title').fill('Saved once');
  await field(page, 'Destination').fill('Example.org/typed loosely');
  await button(page, 'Save').click();
  await shows(page.getByRole('alert'), 'did not answer');
  await confirm(page, 'Save');
  await shows(region(page, 'Link'), 'Saved once');
});

test('the old URL is saved again after a save whose answer was lost', async () => {
  const { page, code, url } = await openLink({}, { expectedErrors: ['ERR_CONNECTION_RESET'] });
  await loseNextAnswer(page, 'PATCH', `**/v1/links/${code}`);
  await button(page, 'Edit').click();
  await field(page, 'Destination').fill('https://example.org/lost');
  await button(page, 'Save').click();
  await shows(page.getByRole('alert'), 'did not answer');
  await shows(page.locator('.long-url'), 'https://example.org/lost');

  await field(page, 'Destination').fill(url);
  await confirm(page, 'Save');
  expect((await read(code)).url).toBe(url);
  await becomes(() => page.locator('.long-url').innerText(), url);
});

test('Escape asks before it drops an edit, even one that only removes a tag', async () => {
  const { page } = await openLink({ tags: ['old'] });
  await button(page, 'Edit').click();
  await button(page, 'Remove tag old').click();
  await page.keyboard.press('Escape');
  await button(page.getByRole('alertdialog'), 'Discard').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
});

test('a link is disabled, enabled, deleted and restored', async () => {
  const { page, code } = await openLink();
  const reaches = async (status) => {
    await becomes(async () => (await region(page, 'Link').locator('.badge').innerText()).toLowerCase(), status);
    expect((await read(code)).status).toBe(status);
  };
  await button(page, 'Disable').click();
  await reaches('disabled');
  await shows(toasts(page), `Disabled ${code}. Visitors will notice within about a minute.`);
  await button(page, 'Enable').click();
  await reaches('active');
  await button(page, 'Delete').click();
  await confirm(page, 'Cancel');
  await reaches('active');
  await button(page, 'Delete').click();
  await confirm(page, 'Delete');
  await reaches('deleted');

  await page.getByRole('link', { name: 'Your links' }).click();
  await heading(page, 'No links yet').waitFor();
  await field(page, 'Status').selectOption('deleted');
  await button(page, `Restore ${code}`).click();
  await heading(page, 'No links match').waitFor();
  await page.getByRole('link', { name: 'clear the filters' }).click();
  await lists(page, [code]);
  expect((await read(code)).status).toBe('active');
});

test('the short URL is copied, and its QR code is shown and downloaded', async () => {
  const { page, code, short_url } = await openLink();
  await button(page, 'Copy').click();
  await becomes(() => clipboard(page), short_url);

  await button(page, 'QR code').click();
  await becomes(() => page.getByAltText(`QR code of ${short_url}`).evaluate((image) => image.naturalWidth > 0), true);
  for (const [track, name] of [
    [false, code],
    [true, `${code}-tracked`],
  ]) {
    await field(page, 'Count scans separately').setChecked(track);
    for (const format of ['svg', 'png']) {
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByText(`Download ${format}`).click(),
      ]);
      expect(download.suggestedFilename()).toBe(`${name}.${format}`);
      const { bytes } = await service.api('GET', `/v1/links/${code}/qr?format=${format}&track=${track}`);
      expect((await readFile(await download.path())).equals(bytes)).toBe(true);
    }
  }
});
