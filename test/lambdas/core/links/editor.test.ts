import { describe, expect, jest, test } from '@jest/globals';
import { LinkEditor } from '../../../../lambdas/core/links/editor.js';
import { computeTtl, getStatus } from '../../../../lambdas/core/links/link.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { FAULTS } from '../../../support/faults.js';
import { id } from '../../../support/link-id.js';
import { scale } from '../../../support/scale.js';
import { ADMIN, ANN, linkServices, URL } from './fixture.js';

const database = useDatabase();
const target = { id: id('a'), caller: ANN };

async function setUp(fields) {
  const services = await linkServices(database);
  await services.put('a', fields);
  return { ...services, editor: new LinkEditor(services.links, async () => undefined) };
}

test('racing changes all hold, and the history has each once', async () => {
  const { links, history } = await setUp({ tags: [] });
  await race(12, (tag) =>
    links.change(id('a'), { action: 'updated', actor: ANN }, ({ tags }) => ({ tags: [...tags, tag] })),
  );
  const link = await links.get(id('a'));
  expect(new Set(link.tags).size).toBe(12);
  expect((await history.page(link, 100)).map(({ version }) => version)).toEqual(
    Array.from({ length: 13 }, (_, index) => 13 - index),
  );
});

test.each(FAULTS.flatMap((fault) => [1, 2].map((write) => [write, fault])))(
  'an edit whose write %i has the fault "%s" is made once, and purged',
  async (write, fault) => {
    const { editor, watcher, history, purged } = await setUp();
    watcher.fail(write, fault);
    const edit = () => editor.edit(target, { url: 'https://new.example/' });
    const link = await edit().catch(edit);
    expect(watcher.struck).toBe(true);
    expect((await history.page(link, 10)).map(({ action }) => action)).toEqual(['updated', 'created']);
    expect(purged).toEqual([{ codes: ['a'], changes: [link.last_change.id], takedown: false, delay: 8 }]);
  },
);

test('an edit with If-Match that the SDK sent twice is not taken for a stale one', async () => {
  const { editor, watcher } = await setUp();
  watcher.fail(2, 'retried');
  expect(await editor.edit({ ...target, versions: [1] }, { title: 'New' })).toMatchObject({ version: 2 });
});

test('of racing edits, each screens its URL once however often it starts again', async () => {
  const { links } = await setUp();
  const screened = [];
  const editor = new LinkEditor(links, async (urls) => void screened.push(...urls.map(({ url }) => url)));
  const edits = scale(8, 20);
  await race(edits, (index) => editor.edit(target, { url: `${URL}${index}` }));
  expect([screened.length, new Set(screened).size]).toEqual([edits, edits]);
});

describe('a change with If-Match that was stored without its purge', () => {
  const conditional = { ...target, versions: [1] };
  async function failPurge(change) {
    const services = await setUp();
    jest.spyOn(services.purges, 'send').mockRejectedValueOnce(new Error('No queue.'));
    await expect(change(services.editor)).rejects.toThrow('No queue.');
    return services;
  }
  const edit = (editor) => editor.edit(conditional, { url: `${URL}new` });

  test.each([
    ['an edit', edit],
    ['a delete', (editor) => editor.delete(conditional)],
  ])('is finished by the repeat of %s', async (_, change) => {
    const { editor, links, purged } = await failPurge(change);
    await change(editor);
    expect([(await links.get(id('a'))).version, purged.length]).toEqual([2, 1]);
  });

  test('is purged by a repeat that another change has made stale', async () => {
    const { editor, purged } = await failPurge(edit);
    await editor.edit(target, { title: 'New' });
    await expect(edit(editor)).rejects.toMatchObject({ status: 412 });
    expect(purged).toHaveLength(1);
  });

  test.each([
    ['another key', { caller: ADMIN }, { url: `${URL}new` }],
    ['another value', {}, { url: `${URL}other` }],
    ['another field', {}, { title: undefined }],
  ])('makes a request with %s stale', async (_, fields, edits) => {
    const { editor } = await failPurge(edit);
    await expect(editor.edit({ ...conditional, ...fields }, edits)).rejects.toMatchObject({ status: 412 });
  });
});

test("only what visitors can see is purged, and an admin's stop counts as a takedown", async () => {
  const { editor, purged } = await setUp();
  await editor.edit(target, { title: 'New', tags: ['x'] });
  await editor.edit(target, { disabled: true });
  await editor.delete({ ...target, caller: ADMIN });
  expect(purged.map(({ takedown }) => takedown)).toEqual([false, true]);
});

test('deleting and restoring does not lift a block', async () => {
  const { editor } = await setUp({ moderation: 'blocked' });
  await editor.delete(target);
  expect(getStatus(await editor.restore(target))).toBe('blocked');
});

test("an admin's clear ends with the URL that it was given for, and a flag does not", async () => {
  const edit = async (moderation) => (await setUp({ moderation })).editor.edit(target, { url: `${URL}new` });
  expect((await edit('clear')).moderation).toBeUndefined();
  expect((await edit('flagged')).moderation).toBe('flagged');
});

test('the TTL goes with the expiry or deletion that set it', async () => {
  const { editor, links } = await setUp({ expires_at: '2999-01-01T00:00:00.000Z' });
  expect((await links.get(id('a'))).ttl).toBe(Date.parse('2999-01-01') / 1000 + 400 * 86_400);
  await editor.edit(target, { expires_at: undefined });
  expect(await links.get(id('a'))).not.toHaveProperty('ttl');
  await editor.delete(target);
  expect(await links.get(id('a'))).toHaveProperty('ttl');
  await editor.restore(target);
  expect(await links.get(id('a'))).not.toHaveProperty('ttl');
});

test.each([{ alias: true }, { moderation: 'blocked' }, { threat: 'web_risk' }])('%j is never reclaimed', (fields) => {
  expect(computeTtl({ deleted_at: '2020-01-01T00:00:00.000Z', ...fields }, 400)).toBeUndefined();
});
