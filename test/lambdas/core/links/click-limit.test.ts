import { afterEach, expect, jest, test } from '@jest/globals';
import { takeClick } from '../../../../lambdas/core/links/click-limit.js';
import { Unlocker } from '../../../../lambdas/core/links/unlocker.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { FAULTS } from '../../../support/faults.js';
import { id } from '../../../support/link-id.js';
import { ANN, linkServices } from './fixture.js';

const database = useDatabase();
afterEach(() => jest.restoreAllMocks());

async function setUp(max_clicks) {
  const services = await linkServices(database);
  await services.put('a', { max_clicks });
  const read = () => services.links.get(id('a'));
  const unlocker = new Unlocker(services.table, services.control);
  return { ...services, read, unlock: async (browser) => unlocker.unlock(await read(), { browser }) };
}

test.each([1, 2])(
  'an update that the SDK sends twice takes one of %i clicks, and lets its visitor through',
  async (max_clicks) => {
    const { watcher, read, unlock } = await setUp(max_clicks);
    watcher.fail(1, 'retried');
    expect([(await unlock()).pass, watcher.struck]).toEqual(['open', true]);
    const { used_clicks, pending_uses } = await read();
    expect([used_clicks, pending_uses]).toEqual([1, undefined]);
  },
);

test.each(FAULTS.flatMap((fault) => [1, 2, 3, 4].flatMap((write) => [1, 2].map((limit) => [write, fault, limit]))))(
  'a browser whose write %i has the fault "%s" gets through on its next try, with one of %i clicks',
  async (write, fault, max_clicks) => {
    const { watcher, read, unlock } = await setUp(max_clicks);
    watcher.fail(write, fault);
    const first = await unlock('mine').catch(() => undefined);
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 5000);
    const second = await unlock('mine');
    expect([watcher.struck, second.pass, (await read()).used_clicks]).toEqual([true, 'open', 1]);
    expect(first ?? second).toEqual(second);
  },
);

test('of ten browsers that each ask five times at once for three clicks, three get through, each as one unlock', async () => {
  const { read, unlock } = await setUp(3);
  const ends = await race(10, (browser) =>
    race(5, () =>
      unlock(`b${browser}`).then(
        ({ id }) => id,
        ({ status }) => status,
      ),
    ),
  );
  expect(ends.map((own) => new Set(own).size)).toEqual(Array(10).fill(1));
  expect([ends.filter(([end]) => end !== 410).length, (await read()).used_clicks]).toEqual([3, 3]);
});

test('a change neither undoes nor waits for the clicks taken during it, and stops those that missed it', async () => {
  const { table, put, links } = await linkServices(database);
  const link = await put('a', { max_clicks: 1000, title: 'Old' });
  await links.change(id('a'), { action: 'moderated', actor: ANN }, async (current) => {
    await takeClick(table, current, { id: 'first', until: 5 });
    return { moderation: 'blocked', title: undefined };
  });
  expect(await takeClick(table, link, { id: 'second' })).toBe(false);
  const stored = await links.get(id('a'));
  expect([stored.used_clicks, stored.moderation, stored.title, stored.version]).toEqual([1, 'blocked', undefined, 2]);
  expect(stored.reopens_until).toBe(5);
});
