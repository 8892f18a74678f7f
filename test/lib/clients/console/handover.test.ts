import { expect, test } from '@jest/globals';
import { createWebhook, useReceivers } from '../../../support/receiver.js';
import { expectAccessible } from './support/axe.js';
import { becomes, button, confirm, field, region, shows, unique, useConsole } from './support/console.js';

const { service, newAuthor, admin, read } = useConsole();
const { api, create } = service;
const startReceiver = useReceivers();
const dialog = (page) => page.getByRole('dialog');
const holdNext = (page, url) => new Promise((resolve) => page.route(url, resolve, { times: 1 }));

/** Waits until the dialog shows `text`, and skips the time that a handover waits for links made just before it. */
const endsWith = (page, text) =>
  becomes(async () => {
    const shown = await dialog(page).innerText();
    if (shown.includes('Waiting some seconds')) await page.clock.fastForward(12_000);
    return shown;
  }, expect.stringContaining(text));

async function start(from, to, settings) {
  const page = await admin('/keys', settings);
  await page.clock.install();
  await button(page, `Hand over the links of ${from}`).click();
  await field(page, 'New owner').selectOption(to);
  return page;
}

test("revoking an owner's last key hands over all its links, and they stay as they were", async () => {
  const [leaver, heir] = [await newAuthor(), await newAuthor()];
  const links = [await leaver.create(), await leaver.create(), await leaver.create()];
  await api('DELETE', `/v1/links/${links[1].id}`);
  await api('PUT', `/v1/links/${links[2].id}/moderation`, { body: { state: 'blocked', reason: 'Phishing' } });
  await createWebhook(service, { url: (await startReceiver()).url, events: ['link.clicked'] }, leaver);
  const page = await admin('/keys');
  await page.clock.install();
  await button(page, `Revoke key ${leaver.id}`).click();
  await shows(dialog(page), 'has 3 links (1 deleted, 1 blocked)');
  await shows(dialog(page), '1 webhook to 127.0.0.1');
  await field(page, 'New owner').selectOption(heir.owner);
  await expectAccessible(page);
  const held = holdNext(page, `**/v1/links/${links[0].id}`);
  await button(page, 'Revoke and hand over').click();
  await shows(dialog(page), '2 of 3');
  await expectAccessible(page);
  await (await held).continue();
  await endsWith(page, 'The key is revoked. Moved 3 links');
  await confirm(page, 'Done');
  expect(await Promise.all(links.map(({ id }) => read(id)))).toMatchObject(
    ['active', 'deleted', 'blocked'].map((status) => ({ owner: heir.owner, status })),
  );
  expect((await api('GET', '/v1/me', leaver)).status).toBe(401);
});

test('no handover is offered while a colleague shares the owner', async () => {
  const leaver = await newAuthor();
  await leaver.create();
  await service.issueKey({ owner: leaver.owner, name: 'Bo’s laptop' });
  const page = await admin('/keys');
  await button(page, `Revoke key ${leaver.id}`).click();
  await shows(dialog(page), 'still in use by the key “Bo’s laptop”, so its links should stay');
  expect(await field(page, 'New owner').count()).toBe(0);
  expect(await button(page, `Hand over the links of ${leaver.owner}`).count()).toBe(0);
});

test('a link that cannot move is named, and moves at the next try', async () => {
  const [owner, heir] = [unique('Typo'), await newAuthor()];
  const [stuck] = [await create({ owner, external_id: 'order-1' }), await create({ owner })];
  const rival = await heir.create({ external_id: 'order-1' });
  const page = await start(owner, heir.owner, { expectedErrors: [409] });
  await expectAccessible(page);
  await button(dialog(page), 'Hand over').click();
  await endsWith(page, 'Moved 1 link from');
  await shows(region(page, 'Not moved'), `${stuck.code}: Another link of ${heir.owner} has its external id`);
  await expectAccessible(page);

  await api('PATCH', `/v1/links/${rival.id}`, { body: { external_id: null } });
  await button(page, 'Try again').click();
  await endsWith(page, 'Moved 2 links');
  await confirm(page, 'Done');
  await button(page, `Hand over the links of ${owner}`).waitFor({ state: 'detached' });
});

test('an outage stops a handover, and so does closing its dialog, and both say so', async () => {
  const [owner, heir] = [unique('gone'), await newAuthor()];
  await create({ owner });
  const page = await start(owner, heir.owner, { expectedErrors: ['ERR_CONNECTION_RESET'] });
  await page.route('**/v1/links/*', (route) => route.abort('connectionreset'));
  await button(dialog(page), 'Hand over').click();
  await shows(page.getByRole('alert'), 'The handover did not finish');

  await page.unrouteAll();
  const held = holdNext(page, '**/v1/links/*');
  await button(page, 'Try again').click();
  const route = await held;
  await confirm(page, 'Close dialog');
  await route.continue();
  await shows(page.locator('.toaster'), 'Some may be left');
});
