import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { GuardedDax } from '../../../lambdas/redirect/dax.js';
import { Lookup } from '../../../lambdas/redirect/lookup.js';
import { MissLimit } from '../../../lambdas/redirect/miss-limit.js';
import { id } from '../../support/link-id.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const item = { code: 'a', version: 1 };
const never = () => new Promise(() => undefined);
const pass = (ms) => jest.advanceTimersByTimeAsync(ms);

function setUp({ get = async () => item, dax } = {}) {
  const table = { get: jest.fn(get) };
  const cache = dax && jest.fn(dax);
  return { get: table.get, cache, lookup: new Lookup(table, cache && new GuardedDax(cache)) };
}

test('an item is kept for 2 s, and never served stale', async () => {
  const { lookup, get } = setUp();
  await lookup.find(id('a'));
  get.mockRejectedValue(new Error('down'));
  await pass(1999);
  expect(await lookup.find(id('a'))).toBe(item);
  await pass(2);
  await expect(lookup.find(id('a'))).rejects.toThrow('down');
});

test('memory holds at most 5,000 items', async () => {
  const { lookup, get } = setUp();
  for (let index = 0; index <= 5000; index++) await lookup.find(id(`c${index}`));
  await lookup.find(id('c1'));
  await lookup.find(id('c0'));
  expect(get).toHaveBeenCalledTimes(5002);
});

test('a silent table fails the lookup within 2 s', async () => {
  const failure = setUp({ get: never })
    .lookup.find(id('a'))
    .catch((error) => error.name);
  await pass(1800);
  expect(await failure).toBe('TimeoutError');
});

test('only a code that missed ten times in a second is remembered as absent, for a second', async () => {
  const { lookup, get } = setUp({ get: async () => undefined });
  for (let miss = 0; miss < 30; miss++) await lookup.find(id('slow')).then(() => pass(200));
  expect(get).toHaveBeenCalledTimes(30);
  for (let miss = 0; miss < 30; miss++) await lookup.find(id('a'));
  expect(get).toHaveBeenCalledTimes(40);
  get.mockResolvedValue(item);
  await pass(1001);
  expect(await lookup.find(id('a'))).toBe(item);
});

test('an item from DAX saves the read, and a miss from DAX is not believed', async () => {
  const { lookup, get } = setUp({ dax: async ({ code }) => (code === 'a' ? item : undefined) });
  await lookup.find(id('a'));
  expect(get).not.toHaveBeenCalled();
  expect(await lookup.find(id('new'))).toBe(item);
});

test('a silent DAX costs 100 ms three times, then nothing, and is used again when it answers', async () => {
  const { lookup, cache, get } = setUp({ dax: never });
  for (const code of ['a', 'b', 'c']) await Promise.all([lookup.find(id(code)), pass(100)]);
  // The clock stands still from here, so a lookup that waited for DAX would never end.
  await lookup.find(id('d'));
  expect(cache).toHaveBeenCalledTimes(3);
  await pass(5000);
  await lookup.find(id('probe that fails'));
  expect(cache).toHaveBeenCalledTimes(4);

  cache.mockResolvedValue(item);
  await pass(5000);
  await lookup.find(id('probe that works'));
  await pass(0);
  get.mockClear();
  await lookup.find(id('e'));
  expect(get).not.toHaveBeenCalled();
});

test('a network may miss its limit a minute, and others are not held to account', async () => {
  const limit = new MissLimit(60);
  for (let miss = 0; miss < 60; miss++) {
    limit.check('scanner');
    limit.record('scanner');
  }
  expect(() => limit.check('scanner')).toThrow('60 unknown links a minute');
  expect(() => limit.check('other')).not.toThrow();
  await pass(1000);
  expect(() => limit.check('scanner')).not.toThrow();
});
