import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { Fingerprint } from '../../../../lambdas/core/links/fingerprint.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { FAULTS } from '../../../support/faults.js';
import { id } from '../../../support/link-id.js';
import { scale } from '../../../support/scale.js';
import { ANN, linkServices, URL } from './fixture.js';

const database = useDatabase();
afterEach(() => jest.restoreAllMocks());

const RACERS = scale(8, 50);
const idempotency = { key: ['campaign'], fingerprint: new Fingerprint({ url: 'f' }, '', []) };
const request = (options, draft) => ({
  actor: ANN,
  chargeAndScreen: async () => undefined,
  validate: async () => ({ url: URL, owner: 'ann', external_id: options?.externalId, ...draft }),
  ...options,
});
const aDayLater = () => jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 24 * 3_600_000 + 1000);

/** Hands out `taken`, as each instance's first code, and then codes of its own. */
function createGenerator(name, ...taken) {
  let generated = 0;
  return { next: async () => taken.shift() ?? `${name}x${generated++}` };
}

const WAYS = [
  ['an idempotency key', { idempotency }],
  ['reuse_existing', { reuseExisting: true }],
  ['both', { idempotency, reuseExisting: true }],
  ['an alias and an idempotency key', { idempotency, alias: 'sale' }],
  ['an external id', { externalId: 'x' }],
  ['an external id and an alias', { externalId: 'x', alias: 'sale' }],
  ['an external id and an idempotency key', { externalId: 'x', idempotency }],
];

describe.each(scale(WAYS.slice(0, 1), WAYS))('with %s', (_, options) => {
  /** Each caller tries once more if it meets the fault, as a script would. */
  async function expectOneLink({ instance, items, put, links }, callers, taken) {
    const alias = taken && (await put('taken', { owner: 'bob', alias: true }));
    // With a socket ready for each, all callers look for the claim before any has written it.
    await race(callers, () => links.get(id('none')));
    const created = await race(callers, (index) => {
      const creator = instance(createGenerator(index, ...(taken ? ['taken'] : [])));
      return creator.create(request(options)).catch((error) => {
        expect(error.message).toBe('Injected fault.');
        return creator.create(request(options));
      });
    });
    const made = (await items()).filter(({ owner }) => owner === 'ann');
    expect(made).toHaveLength(1);
    expect(new Set(created.map(({ link }) => link.code))).toEqual(new Set([made[0].code]));
    if (alias) expect(await links.get(id('taken'))).toEqual(alias);
  }

  test.each([false, true])('racing requests make one link (claimed code taken: %s)', async (taken) => {
    await expectOneLink(await linkServices(database), RACERS, taken);
  });

  test.each(FAULTS)('one link is made whichever write has the fault "%s"', async (fault) => {
    for (const taken of [false, true]) {
      for (let write = 1, struck = true; struck; write++) {
        const services = await linkServices(database);
        // Placing the other owner's alias is a write too.
        services.watcher.fail(write + Number(taken), fault);
        await expectOneLink(services, 1, taken);
        struck = services.watcher.struck;
        if (write <= 2) expect(struck).toBe(true);
      }
    }
  });

  test.each(FAULTS)('racing requests make one link when a write has the fault "%s"', async (fault) => {
    for (const write of [2, scale(6, 30)]) {
      const services = await linkServices(database);
      services.watcher.fail(write, fault);
      await expectOneLink(services, RACERS, true);
      expect(services.watcher.struck).toBe(true);
    }
  });
});

test.each([{}, { alias: 'sale' }])('a create of %j that the SDK sent twice knows its own item', async (options) => {
  const { instance, watcher, items } = await linkServices(database);
  watcher.fail(1, 'retried');
  expect((await instance(createGenerator('a')).create(request(options))).reused).toBe(false);
  expect(await items()).toHaveLength(1);
});

test('taken codes are skipped, but not for ever', async () => {
  const { instance, put } = await linkServices(database);
  await put('taken');
  expect((await instance(createGenerator('a', 'taken', 'taken')).create(request())).link.code).toBe('ax0');
  await expect(instance({ next: async () => 'taken' }).create(request())).rejects.toMatchObject({ status: 503 });
});

test('an alias cannot take a leased code, even once TTL has removed its item', async () => {
  const { instance, table } = await linkServices(database);
  const { code } = (await instance().create(request())).link;
  await table.delete({ code });
  await expect(instance().create(request({ alias: code }))).rejects.toMatchObject({ code: 'alias_conflict' });
});

test('a repeat is not checked or charged again, and another body is refused', async () => {
  const creator = (await linkServices(database)).instance();
  const first = await creator.create(request({ idempotency }));
  const refuse = () => Promise.reject(new Error('over the limit'));
  expect(await creator.create(request({ idempotency, validate: refuse, chargeAndScreen: refuse }))).toEqual(first);
  const other = request({ idempotency: { ...idempotency, fingerprint: new Fingerprint({ url: 'g' }, '', []) } });
  await expect(creator.create(other)).rejects.toMatchObject({ status: 422 });
});

test.each([{}, { alias: 'sale' }, { reuseExisting: true }])(
  'racing repeats of %j are charged once',
  async (options) => {
    const { instance } = await linkServices(database);
    const chargeAndScreen = jest.fn(async () => undefined);
    const created = await race(12, () => instance().create(request({ ...options, idempotency, chargeAndScreen })));
    expect(chargeAndScreen).toHaveBeenCalledTimes(1);
    expect(new Set(created.map(({ link, reused }) => `${link.code} ${reused}`))).toEqual(
      new Set([`${created[0].link.code} false`]),
    );
  },
);

test('a refused request leaves its idempotency key free, also for another body', async () => {
  const creator = (await linkServices(database)).instance();
  const chargeAndScreen = () => Promise.reject(new Error('over the limit'));
  await expect(creator.create(request({ idempotency, chargeAndScreen }))).rejects.toThrow('over the limit');
  const other = request({ idempotency: { ...idempotency, fingerprint: new Fingerprint({ url: 'g' }, '', []) } });
  expect((await creator.create(other)).reused).toBe(false);
});

test.each([
  ['passes', () => undefined],
  ['is refused', () => Promise.reject(new Error('over the limit'))],
])('a repeat takes over from a request that hangs, and when that %s, there is one link', async (_, outcome) => {
  const { instance, items } = await linkServices(database);
  let second;
  async function chargeAndScreen() {
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 5001);
    second = await instance().create(request({ idempotency }));
    return outcome();
  }
  await instance()
    .create(request({ idempotency, chargeAndScreen }))
    .catch((error) => expect(error.message).toBe('over the limit'));
  expect(await instance().create(request({ idempotency }))).toEqual(second);
  expect(await items()).toHaveLength(1);
});

test('an idempotency key is free again after 24 hours', async () => {
  const creator = (await linkServices(database)).instance();
  const first = await creator.create(request({ idempotency }));
  aDayLater();
  expect((await creator.create(request({ idempotency }))).link.code).not.toBe(first.link.code);
});

test('a late retry does not make an erased link again', async () => {
  const { instance, links, items } = await linkServices(database);
  await links.replaceWithTombstone(id((await instance().create(request({ idempotency }))).link.code), ANN);
  await expect(instance().create(request({ idempotency }))).rejects.toMatchObject({ status: 404 });
  expect(await items()).toEqual([expect.objectContaining({ erased: true })]);
});

describe('reuse_existing', () => {
  const reuse = request({ reuseExisting: true });

  test.each([{ url: 'https://other.example/' }, { disabled: true }, { owner: 'bob' }, { moderation: 'blocked' }])(
    'passes over a link that has become %j',
    async (fields) => {
      const { instance, links } = await linkServices(database);
      const { code } = (await instance().create(reuse)).link;
      await links.change(id(code), { action: 'updated', actor: ANN }, () => fields);
      const second = await instance().create(reuse);
      expect(second.link.code).not.toBe(code);
      expect(await instance().create(reuse)).toEqual({ link: second.link, reused: true });
    },
  );

  test('the request that gets 201 is the one whose fields were stored, whoever took the claim', async () => {
    const { instance, links } = await linkServices(database);
    const create = (title) => instance().create(request({ reuseExisting: true }, { title }));
    const insert = links.insert.bind(links);
    let second;
    jest.spyOn(links, 'insert').mockImplementationOnce(async (...args) => {
      second = await create('Second');
      return insert(...args);
    });
    expect([await create('First'), second]).toMatchObject([
      { reused: true, link: { title: 'Second' } },
      { reused: false, link: { title: 'Second' } },
    ]);
  });

  test('does not revive a code whose item TTL has removed', async () => {
    const { instance, table } = await linkServices(database);
    const { code } = (await instance().create(reuse)).link;
    await table.delete({ code });
    aDayLater();
    expect((await instance().create(reuse)).link.code).not.toBe(code);
  });
});
