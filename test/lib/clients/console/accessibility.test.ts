import { test } from '@jest/globals';
import {
  becomes,
  button,
  field,
  fill,
  heading,
  holdNext,
  OUTAGE,
  region,
  shows,
  toggle,
  unique,
  useConsole,
} from './support/console.js';
import { expectAccessible } from './support/axe.js';
import { useDestination } from './support/destination.js';
import { shorten } from './support/shorten.js';

const { service, newAuthor, admin } = useConsole();
const endpoint = useDestination();

const LONG_URL = `https://example.com/${'long/'.repeat(200)}`;
const everything = {
  url: LONG_URL,
  title: 'Spring sale',
  tags: ['print'],
  expired_url: 'https://example.com/over',
  password: 'secret',
  rules: [{ name: 'phones', if: { devices: ['mobile'], countries: ['DE'], query: { from: 'ad' } }, url: LONG_URL }],
  split: ['a', 'b'].map((name) => ({ name, url: 'https://example.com/', weight: 1 })),
};

/** Checks the dialog that `opener` opens, once it shows `text`, and closes it. */
async function checkDialog(page, opener, text) {
  await button(page, opener).click();
  await shows(page.getByRole('dialog'), text);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
}

test('the list with every status, and shortening with each outcome', async () => {
  const author = await newAuthor();
  const { code } = await author.create({ alias: unique('own'), tags: ['print'], title: 'Own' });
  const links = [{ disabled: true }, { expires_at: '2020-01-01' }, { starts_at: '2099-01-01' }, everything];
  const body = { links: links.map((link) => ({ url: LONG_URL, ...link })) };
  await service.api('POST', '/v1/links/batch', { key: author.key, body });
  const page = await author.open('/', { expectedErrors: [409] });
  await shorten(page, 'example.org', { Alias: code });
  await button(page, 'Apply these changes').waitFor();
  await expectAccessible(page);
  await button(page, 'Apply these changes').click();
  await page.getByText('were applied').waitFor();
  await expectAccessible(page);
});

test("a link's page, and its editor with a conflict", async () => {
  const { id } = await service.create(everything);
  const page = await admin(`/links/${id}`, { expectedErrors: [412] });
  await shows(region(page, 'History'), 'Created');
  await heading(page, 'No clicks in this period').waitFor();
  await expectAccessible(page);

  await button(page, 'Edit').click();
  await toggle(page, 'Integration');
  await fill(page, { Title: 'Mine', Owner: 'Someone not listed…', 'Owner’s name': 'new' });
  await service.api('PATCH', `/v1/links/${id}`, { body: { title: 'Theirs' } });
  await button(page, 'Save').click();
  await button(page, 'Keep their title').waitFor();
  await expectAccessible(page);
});

test("a blocked link's page, and the other dialogs", async () => {
  const { id } = await service.create();
  await service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'blocked', reason: 'Spam' } });
  const page = await admin(`/links/${id}`);
  await shows(region(page, 'Link'), 'Spam');
  await expectAccessible(page);
  await checkDialog(page, 'QR code', 'Download');
  await checkDialog(page, 'Change owner', 'Owner');
  await checkDialog(page, 'Moderate', 'Ruling');
  await checkDialog(page, 'Delete', 'Erase');
  await checkDialog(page, 'Erase', 'cannot be undone');
});

test("the Overview with clicks, and everyone's links", async () => {
  const { code } = await service.create({ tags: ['print'] });
  await service.visit(`/${code}`);
  await becomes(async () => (await service.api('GET', '/v1/stats')).body.total_clicks, 1);
  const page = await admin('/overview?owner=*');
  await page.locator('canvas').waitFor();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Everyone', exact: true }).click();
  await shows(region(page, 'List of links'), code);
  await expectAccessible(page);
});

test('webhooks, with their dialogs and a late failure', async () => {
  const page = await admin('/webhooks', { expectedErrors: [503] });
  await button(page, 'New webhook').click();
  await field(page, 'URL').fill(endpoint.url);
  await expectAccessible(page);
  await button(page, 'Add webhook').click();
  await button(page, 'Done').waitFor();
  await expectAccessible(page);
  await button(page, 'Done').click();

  const sent = await holdNext(page, 'DELETE', '**/v1/webhooks/*');
  await button(page, 'Log').click();
  await button(page, 'Remove').click();
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Remove').click();
  await button(page, 'Close dialog').click();
  await (await sent()).fulfill(OUTAGE);
  await button(page, 'Dismiss').waitFor();
  await expectAccessible(page);
});

test("a viewer's pages, and those that do not exist", async () => {
  const viewer = await newAuthor({ role: 'viewer' });
  const { id } = await service.create({ owner: viewer.owner, title: 'Theirs' });
  const page = await viewer.open('/', { expectedErrors: [404] });
  for (const [path, text] of [
    ['/', 'Theirs'],
    [`/links/${id}`, 'All-time clicks'],
    ['/links/nothing', 'There is no such link'],
    ['/nothing', 'There is no such page'],
  ]) {
    await page.goto(`/app/#${path}`);
    await shows(page.getByRole('main'), text);
    await expectAccessible(page);
  }
});
