import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  findRow,
  lists,
  PHONE,
  region,
  shows,
  toggle,
  unique,
  useConsole,
  WITH_DOMAINS,
} from './support/console.js';

const { service, newAuthor, openLink, admin, read } = useConsole(WITH_DOMAINS);

async function createTwins(author) {
  const alias = unique('jobs');
  const plain = await author.create({ alias, url: 'https://example.com/plain' });
  const further = await author.create({ alias, url: 'https://example.com/further', domain: 'b.localhost' });
  return { alias, plain, further };
}

test('one alias on two domains makes two links, which are listed, filtered and edited apart', async () => {
  const author = await newAuthor();
  const alias = unique('jobs');
  const plain = await author.create({ alias });
  const page = await author.open('/', PHONE);
  const [box, list] = [region(page, 'Shorten a link'), region(page, 'List of links')];
  await toggle(box, 'More options');
  await fill(box, { 'Long URL': 'example.com/further', Domain: 'b.localhost', Alias: alias });
  await shows(box, 'Comes after b.localhost/');
  await button(page, 'Shorten').click();
  await lists(page, [alias, alias]);
  await shows(list, 'b.localhost:');
  expect(await field(box, 'Domain').inputValue()).toBe('b.localhost');

  await button(page, `Edit b.localhost/${alias}`).click();
  await fill(page.getByRole('dialog'), { Title: 'Further' });
  await confirm(page, 'Save');
  await fill(list, { Domain: plain.domain });
  await lists(page, [alias]);
  expect(await list.innerText()).not.toContain('Further');
  await fill(list, { Domain: 'b.localhost' });
  await findRow(page, 'Further').locator('.short-url').click();
  await shows(region(page, 'History'), 'Title: none → Further');
  await page.reload();
  await button(page, 'Delete').click();
  await confirm(page, 'Delete');
  await shows(region(page, 'Link'), 'Deleted');
  expect(await read(plain.id)).toEqual(plain);
});

test('an alias with an accent and a slash is shown as typed, and makes a safe file name', async () => {
  const { page } = await openLink({ alias: 'café/menu', domain: 'a.localhost' });
  await shows(region(page, 'Link').getByRole('heading'), '/café/menu');
  await becomes(() => page.title(), 'a.localhost/café/menu · Shortlink');
  await button(page, 'QR code').click();
  await shows(page.locator('.qr'), '/café/menu');
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download SVG').click()]);
  expect(file.suggestedFilename()).toBe('a.localhost-café-menu.svg');
});

test('a ruling on one of two links with one code leaves the other, and its report', async () => {
  const { alias, plain, further } = await createTwins(service);
  for (const { id } of [plain, further]) {
    await service.api('POST', '/v1/reports', { key: null, body: { link: id, reason: 'Looks odd' } });
  }
  const page = await admin('/reports');
  await button(findRow(page, further.url), 'Block').click();
  await shows(page.getByRole('dialog'), `Moderate b.localhost/${alias}`);
  await fill(page, { Reason: 'Malware' });
  await confirm(page, 'Block');
  await findRow(page, further.url).waitFor({ state: 'detached' });
  await shows(findRow(page, plain.url), 'Looks odd');
  expect([(await read(plain.id)).status, (await read(further.id)).status]).toEqual(['active', 'blocked']);
});

test('the blocklist names a link that is left up with its domain, and opens that one', async () => {
  const { id } = await service.create({ alias: 'kept', domain: 'a.localhost', url: 'https://bad.example/kept' });
  await service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'clear', reason: 'Ours' } });
  await service.api('PUT', '/v1/blocklist/bad.example', { body: {} });
  const page = await admin('/blocklist');
  await page.getByRole('link', { name: 'a.localhost/kept' }).click();
  await shows(region(page, 'Link'), 'https://bad.example/kept');
});

test('erasing one of two links with one code leaves the other', async () => {
  const { alias, plain, further } = await createTwins(service);
  await service.api('DELETE', `/v1/links/${further.id}`);
  const page = await admin(`/links/${further.id}`);
  await button(page, 'Erase').click();
  await fill(page, { 'The link’s code': alias });
  await confirm(page, 'Erase');
  expect([(await read(further.id)).error, await read(plain.id)]).toEqual(['link_not_found', plain]);
});
