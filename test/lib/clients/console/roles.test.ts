import { expect, test } from '@jest/globals';
import {
  button,
  confirm,
  field,
  fill,
  heading,
  lists,
  region,
  shows,
  toasts,
  unique,
  useSharedConsole,
} from './support/console.js';

const { service, newAuthor, admin, read } = useSharedConsole();

test('a viewer is offered nothing that changes anything, and is told why', async () => {
  const author = await newAuthor();
  const [live, deleted] = [await author.create(), await author.create()];
  await service.api('DELETE', `/v1/links/${deleted.id}`);
  const page = await (await newAuthor({ owner: author.owner, role: 'viewer' })).open();
  const main = page.getByRole('main');
  const changers = main.getByRole('button', {
    name: /^(Shorten|Edit|Disable|Delete|Restore|Erase|Change|New|Select|Undo)/,
  });
  for (const [path, loaded] of [
    ['/', () => lists(page, [live.code])],
    ['/?status=deleted', () => lists(page, [deleted.code])],
    [`/links/${live.id}`, () => shows(heading(page, live.short_url.replace('http://', '')), live.code)],
    [`/links/${deleted.id}`, () => shows(region(page, 'Link'), 'Deleted')],
  ]) {
    await page.goto(`/app/#${path}`);
    await loaded();
    expect(await changers.count()).toBe(0);
    await shows(main, 'view-only access');
  }
});

test('the history names who acted, with their team', async () => {
  const author = await newAuthor({ name: 'Newsletter script' });
  const page = await author.open(`/links/${(await author.create()).id}`);
  await shows(region(page, 'History'), `Created by Newsletter script (${author.owner})`);
});

test('an owner who is not listed takes an extra step, and must not look like one who is', async () => {
  const { owner } = await newAuthor({ owner: unique('bob') });
  const { id } = await service.create();
  const page = await admin(`/links/${id}`);
  await button(page, 'Edit').click();
  await fill(page, { Owner: 'Someone not listed…', 'Owner’s name': ` ${owner.replace('bob-', 'Bob ')}` });
  await button(page, 'Save').click();
  await shows(page.getByRole('dialog'), `There is already an owner “${owner}”`);

  await field(page, 'Owner’s name').fill(' carol ');
  await confirm(page, 'Save');
  const { history } = (await service.api('GET', `/v1/links/${id}/history`)).body;
  expect(history.map(({ changes }) => changes.owner.to).slice(0, -1)).toEqual(['carol']);
});

test.each([
  ['deleted', (id) => service.api('DELETE', `/v1/links/${id}`)],
  ['blocked', (id) => service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'blocked', reason: 'Spam' } })],
])('a %s link changes hands without going live', async (status, stop) => {
  const { owner } = await newAuthor();
  const { id } = await service.create();
  await stop(id);
  const page = await admin(`/links/${id}`);
  await button(page, 'Change owner').click();
  await fill(page, { Owner: owner });
  await confirm(page, 'Save');
  await shows(toasts(page), `now belongs to ${owner}. It is ${status}.`);
  expect(await read(id)).toMatchObject({ owner, status });
});
