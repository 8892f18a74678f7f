import { expect, test } from '@jest/globals';
import {
  button,
  field,
  isInView,
  region,
  shows,
  TALL_PHONE,
  toggle,
  unique,
  useSharedConsole,
} from './support/console.js';
import { shorten } from './support/shorten.js';

const { service, newAuthor, read } = useSharedConsole();

const URL = 'https://example.com/sale';

async function openWithOwn(fields, settings) {
  const author = await newAuthor();
  const { id } = await author.create({ url: URL, alias: unique('own'), ...fields });
  const page = await author.open('/', { expectedErrors: [400, 409], ...settings });
  return { id, page, box: region(page, 'Shorten a link') };
}

test('new settings for your own alias and URL are not dropped, but offered as a change', async () => {
  const { id, page, box } = await openWithOwn({ title: 'Kept', tags: ['old'] });
  await shorten(page, URL, { Alias: id, Expires: '2099-01-01T18:00', Tags: 'new' });
  await shows(box, 'Expiry: never → Jan 1, 2099');
  expect([await box.locator('.made').count(), (await read(id)).expires_at]).toEqual([0, null]);

  await button(box, 'Apply these changes').click();
  await shows(box, 'Your changes were applied');
  expect(await read(id)).toMatchObject({ title: 'Kept', tags: ['old', 'new'], expires_at: '2099-01-01T18:00:00.000Z' });

  await shorten(page, 'EXAMPLE.com/sale', { Alias: id, Tags: 'NEW' });
  await shows(box, 'You already had this link');
});

test('an alias is not dropped in silence when the external id is in use', async () => {
  const { id, page } = await openWithOwn({ external_id: 'crm-1' });
  await toggle(page, 'More options');
  await toggle(page, 'Integration');
  await shorten(page, URL, { Alias: unique('other'), 'External id': 'crm-1' });
  await shows(page.getByRole('alert'), `Your link ${id} has this external id already`);
});

test('the alias of your deleted link can be restored, and then given the new URL', async () => {
  const { id, page, box } = await openWithOwn({ alias: unique('café/menü') });
  const { code } = await read(id);
  await service.api('DELETE', `/v1/links/${id}`);
  await shorten(page, 'example.org/new', { Alias: code.normalize('NFD') });
  await shows(box, `You deleted your link ${code}`);
  await button(box, 'Restore it').click();
  await button(box, 'Apply these changes').waitFor();
  expect(await read(id)).toMatchObject({ status: 'active', url: URL });
  await button(box, 'Apply these changes').click();
  await shows(box, 'Your changes were applied');
  expect((await read(id)).url).toBe('https://example.org/new');
});

test('on a phone with More options open, each outcome is in view', async () => {
  const { id, page, box } = await openWithOwn({}, TALL_PHONE);
  await toggle(page, 'More options');
  await shorten(page, 'ftp://example.com');
  await isInView(page.getByRole('alert'));

  await shorten(page, 'example.org/other', { Alias: id });
  await isInView(box.locator('.existing'));

  await shorten(page, 'example.org/other', { Alias: '' });
  await isInView(button(box, 'Copy'));
  await isInView(field(page, 'Long URL'));
});
