import { expect, test } from '@jest/globals';
import { createWebhook, useReceivers, verify } from '../../../support/receiver.js';
import {
  becomes,
  button,
  clipboard,
  confirm,
  field,
  fill,
  findRow,
  focused,
  heading,
  loseNextAnswer,
  region,
  shows,
  useConsole,
} from './support/console.js';
import { activate, tabTo } from './support/keyboard.js';

const { service, newAuthor, admin } = useConsole({ manualClock: true });
const startReceiver = useReceivers();

const list = async ({ key }) => (await service.api('GET', '/v1/webhooks', { key })).body.webhooks;

test('by keyboard, a webhook is added, tested and removed, and its secret is shown once', async () => {
  const [author, receiver] = [await newAuthor(), await startReceiver()];
  const page = await author.open();
  const dialog = page.getByRole('dialog');
  await page.getByRole('link', { name: 'Webhooks' }).press('Enter');
  await heading(page, 'No webhooks yet').waitFor();
  await activate(page, button(page, 'New webhook'));
  await becomes(() => focused(field(page, 'URL')), true);
  expect(await field(page, 'Owner').count()).toBe(0);
  await page.keyboard.type(` ${receiver.url}/hook `);
  await tabTo(page, field(page, 'Deleted links'));
  await page.keyboard.press('Space');
  await tabTo(page, field(page, 'Tag'));
  await page.keyboard.type(' launch \n');
  await activate(page, button(dialog, 'Copy'));
  await button(dialog, 'Copied').waitFor();
  const secret = await clipboard(page);
  await activate(page, button(dialog, 'Done'));
  await shows(findRow(page, receiver.url), 'Clicks, Deleted links');
  expect(await page.content()).not.toContain(secret);
  expect(await list(author)).toMatchObject([
    { url: `${receiver.url}/hook`, events: ['link.clicked', 'link.deleted'], tag: 'launch' },
  ]);

  await activate(page, button(page, 'Send a test'));
  await shows(findRow(page, receiver.url).getByRole('status'), 'The test was delivered: Status 204');
  expect(verify(secret, receiver.requests[0], service.clock.now()).type).toBe('link.clicked');

  await activate(page, button(page, 'Remove'));
  await activate(page, button(dialog, 'Cancel'));
  await becomes(() => focused(button(region(page, 'List of webhooks'), 'Remove')), true);
  expect(await list(author)).toHaveLength(1);
  await page.keyboard.press('Enter');
  await activate(page, button(dialog, 'Remove'));
  await heading(page, 'No webhooks yet').waitFor();
  expect([await list(author), await focused(page.getByRole('main'))]).toEqual([[], true]);
});

test('a mistake is explained, and what was typed stays', async () => {
  const author = await newAuthor();
  const page = await author.open('/webhooks', { expectedErrors: [400] });
  await button(page, 'New webhook').click();
  await fill(page, { URL: 'example.com' });
  await field(page, 'Clicks').uncheck();
  await button(page, 'Add webhook').click();
  await shows(page.getByRole('alert'), 'The list of events is empty.');
  await field(page, 'New links').check();
  await fill(page, { URL: 'not a url' });
  await button(page, 'Add webhook').click();
  await becomes(() => field(page, 'URL').getAttribute('aria-invalid'), 'true');
  await shows(page.getByRole('alert'), 'whole URL');
  expect([await field(page, 'URL').inputValue(), await list(author)]).toEqual(['not a url', []]);
});

test("an admin adds one for another owner, with a URL that lacks its scheme, and sees everyone's", async () => {
  const [author, receiver] = [await newAuthor(), await startReceiver()];
  const { host } = new URL(receiver.url);
  const page = await admin('/webhooks');
  await button(page, 'New webhook').click();
  await fill(page, { URL: `${host}/theirs`, Owner: author.owner });
  await button(page, 'Add webhook').click();
  await confirm(page, 'Done');
  await shows(findRow(page, `${host}/theirs`), author.owner);
  expect(await list(author)).toMatchObject([{ url: `https://${host}/theirs` }]);
});

test('a failing endpoint shows its attempts, and a paused one says so and is resumed', async () => {
  const [author, receiver] = [await newAuthor(), await startReceiver(500)];
  await createWebhook(service, { url: receiver.url, events: ['link.created'] }, { key: author.key });
  const page = await author.open('/webhooks');
  const [webhooks, log] = [region(page, 'List of webhooks'), region(page, 'Log of attempts')];
  await button(page, 'Log').click();
  await shows(log, 'Nothing has been sent');
  await button(page, 'Send a test').click();
  await shows(webhooks, 'The test failed: The endpoint answered 500.');
  await shows(log, 'link.created (test) · The endpoint answered 500.');
  const badge = webhooks.locator('.row-text .badge');
  await shows(badge, 'Last attempt failed');

  await author.create();
  await service.advance(1);
  await button(page, 'Refresh the log').click();
  await shows(log.getByRole('listitem').first(), 'Attempt 1 · Retry at');
  expect(await badge.innerText()).toBe('Failing');
  await shows(webhooks, 'Failing since');
  expect(await button(page, 'Resume').count()).toBe(0);

  await service.advance(25 * 3600);
  await page.reload();
  await shows(webhooks, 'Events are kept for 3 days.');
  await shows(webhooks, 'Last error: The endpoint answered 500.');
  receiver.answer = 200;
  await activate(page, button(page, 'Resume'));
  await shows(webhooks, 'Active');
  expect(await focused(button(page, 'Send a test'))).toBe(true);
  expect(await list(author)).toMatchObject([{ status: 'active' }]);
});

test('a wrong URL is corrected and gets the waiting event, and then a new secret signs', async () => {
  const [author, wrong, right] = [await newAuthor(), await startReceiver(410), await startReceiver()];
  const { id } = await createWebhook(service, { url: wrong.url, events: ['link.created'] }, { key: author.key });
  await author.create({ title: 'Waiting' });
  await service.advance(1);
  const page = await author.open('/webhooks');
  await shows(findRow(page, wrong.url), 'Paused since');
  await button(page, 'Edit').click();
  await service.api('PATCH', `/v1/webhooks/${id}`, { body: { tag: 'colleague' } });
  await fill(page, { URL: right.url });
  await confirm(page, 'Save');
  await shows(findRow(page, right.url), 'Tag: colleague');
  await becomes(() => right.accepted().map(({ data }) => data.title), ['Waiting']);

  await button(page, 'New secret').click();
  await button(page, 'Replace').click();
  const secret = await page.locator('.secret').innerText();
  await confirm(page, 'Done');
  await button(page, 'Send a test').click();
  await shows(findRow(page, right.url), 'The test was delivered');
  expect(verify(secret, right.requests.at(-1), service.clock.now()).test).toBe(true);
});

test('adding one again after its answer was lost makes no second webhook', async () => {
  const [author, receiver] = [await newAuthor(), await startReceiver()];
  const page = await author.open('/webhooks', { expectedErrors: ['ERR_CONNECTION_RESET'] });
  await loseNextAnswer(page, 'POST', '**/v1/webhooks');
  await button(page, 'New webhook').click();
  await fill(page, { URL: receiver.url });
  await button(page, 'Add webhook').click();
  await page.getByRole('alert').waitFor();
  await button(page, 'Add webhook').click();
  await confirm(page, 'Done');
  expect(await list(author)).toHaveLength(1);
});
