import { expect, test } from '@jest/globals';
import { createWebhook, useReceivers } from '../../../support/receiver.js';
import { expectAccessible } from './support/axe.js';
import {
  becomes,
  button,
  confirm,
  field,
  lists,
  OUTAGE,
  region,
  shows,
  toasts,
  unique,
  useConsole,
} from './support/console.js';

const { service, newAuthor, admin, read } = useConsole({ manualClock: true });
const { api, create } = service;
const startReceiver = useReceivers();
const dialog = (page) => page.getByRole('dialog');

/** Waits until `locator` shows `text`, and skips the time that a handover waits for links made just before it. */
const endsWith = (locator, text) =>
  becomes(async () => {
    const shown = await locator.innerText();
    if (!shown.includes(text)) await service.advance(5);
    return shown;
  }, expect.stringContaining(text));

async function preview(page, to) {
  await field(page, 'New owner').selectOption(to);
  await button(page, 'Preview').click();
  await endsWith(dialog(page), 'Would hand over');
}

test("revoking an owner's last key hands over all its links, and they stay as they were", async () => {
  const [leaver, heir] = [await newAuthor(), await newAuthor()];
  const links = [await leaver.create(), await leaver.create(), await leaver.create()];
  await api('DELETE', `/v1/links/${links[1].id}`);
  await api('PUT', `/v1/links/${links[2].id}/moderation`, { body: { state: 'blocked', reason: 'Phishing' } });
  await createWebhook(service, { url: (await startReceiver()).url, events: ['link.clicked'] }, leaver);
  const page = await admin('/keys', { expectedErrors: [503] });
  const listings = [];
  page.on('request', (request) => request.url().includes(`owner=${leaver.owner}`) && listings.push(request.url()));
  await button(page, `Revoke key ${leaver.id}`).click();
  await endsWith(dialog(page), 'has 3 links (1 deleted, 1 blocked)');
  await shows(dialog(page), '1 webhook to 127.0.0.1');
  await expectAccessible(page);
  await preview(page, heir.owner);
  expect((await api('GET', '/v1/me', leaver)).status).toBe(200);

  await page.route('**/v1/jobs', (route) => route.fulfill(OUTAGE), { times: 1 });
  await button(page, 'Revoke and hand over 3 links').click();
  await shows(dialog(page), 'The key is revoked, but the handover may not have started. Back soon.');
  await button(page, 'Revoke and hand over 3 links').click();
  await endsWith(dialog(page), 'The key is revoked. Handed over 3 links.');
  await confirm(page, 'Done');
  expect(await Promise.all(links.map(({ id }) => read(id)))).toMatchObject(
    ['active', 'deleted', 'blocked'].map((status) => ({ owner: heir.owner, status })),
  );
  expect((await api('GET', '/v1/me', leaver)).status).toBe(401);
  expect(listings.filter((url) => url.includes('/v1/links'))).toEqual([]);
});

test('a team that is still in use is offered no handover with a key, but a filter of its links can be handed over', async () => {
  const [team, heir] = [await newAuthor(), await newAuthor()];
  const tags = ['event'];
  const links = [await team.create({ tags }), await team.create({ tags }), await team.create()];
  await api('DELETE', `/v1/links/${links[1].id}`);
  await service.issueKey({ owner: team.owner, name: 'Bo’s laptop' });
  const page = await admin('/keys');
  await button(page, `Revoke key ${team.id}`).click();
  await shows(dialog(page), 'still in use by the key “Bo’s laptop”, so its links should stay');
  expect(await field(page, 'New owner').count()).toBe(0);
  expect(await button(page, `Hand over the links of ${team.owner}`).count()).toBe(0);

  await page.getByRole('link', { name: 'its list of links' }).click();
  await field(page, 'Tag').fill('event');
  await lists(page, [links[0].code]);
  await button(page, 'Select').click();
  await field(page, 'Select all').check();
  await button(page, 'Hand over').click();
  await preview(page, heir.owner);
  await shows(dialog(page), `These links belong to ${team.owner}.`);
  await button(page, 'Hand over 2 links').click();
  await endsWith(dialog(page), 'Handed over 2 links.');
  await confirm(page, 'Done');
  await lists(page, []);
  const owners = await Promise.all(links.map(async ({ id }) => (await read(id)).owner));
  expect(owners).toEqual([heir.owner, heir.owner, team.owner]);
});

test('a link that cannot move is named with the link in its way, and moves at the next try', async () => {
  const [owner, heir] = [unique('Typo'), await newAuthor()];
  const [stuck] = [await create({ owner, external_id: 'order-1' }), await create({ owner })];
  const rival = await heir.create({ external_id: 'order-1' });
  const page = await admin('/keys');
  const opener = button(page, `Hand over the links of ${owner}`);
  await opener.click();
  await preview(page, heir.owner);
  await shows(region(page, 'Would fail'), rival.code);
  await button(page, 'Hand over 1 link').click();
  await endsWith(dialog(page), 'Handed over 1 link. 1 failed.');
  const named = region(page, 'Failed').getByRole('link');
  await becomes(
    () => named.evaluateAll((all) => all.map(({ hash }) => hash)),
    [`#/links/${stuck.id}`, `#/links/${rival.id}`],
  );
  await expectAccessible(page);
  await confirm(page, 'Done');

  await api('PATCH', `/v1/links/${rival.id}`, { body: { external_id: null } });
  await opener.click();
  await preview(page, heir.owner);
  await button(page, 'Hand over 1 link').click();
  await endsWith(dialog(page), 'Handed over 1 link.');
  await confirm(page, 'Done');
  await opener.waitFor({ state: 'detached' });
});

// These handovers do not end until the clock moves, because the revoked key might still make links.
test.each([
  ['goes on when its dialog is closed', 'Close', 'Handed over 1 link.'],
  ['can be cancelled', 'Cancel job', 'The job was cancelled.'],
])('a handover %s', async (_name, verb, outcome) => {
  const [leaver, heir] = [await newAuthor(), await newAuthor()];
  const { id } = await leaver.create();
  const page = await admin('/keys');
  await button(page, `Revoke key ${leaver.id}`).click();
  await preview(page, heir.owner);
  await button(page, 'Revoke and hand over 1 link').click();
  await button(dialog(page), verb).click();
  if (verb === 'Close') await endsWith(toasts(page), outcome);
  else await shows(dialog(page), outcome);
  await service.advance(30);
  expect((await read(id)).owner).toBe(verb === 'Close' ? heir.owner : leaver.owner);
});
