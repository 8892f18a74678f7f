import { afterEach, expect, jest, test } from '@jest/globals';
import { Counter } from '../../../../lambdas/core/codes/counter.js';
import { CodeGenerator } from '../../../../lambdas/core/codes/generator.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { FAULTS, watch } from '../../../support/faults.js';

const database = useDatabase();
afterEach(() => jest.restoreAllMocks());

async function setUp() {
  const { client, control } = await database.fresh();
  const counter = new Counter(control);
  return { counter, watcher: watch(client), generator: new CodeGenerator(counter, () => false) };
}

async function take(generator, count) {
  const codes = [];
  while (codes.length < count) codes.push(await generator.next());
  return codes;
}

test('instances that race never share a code', async () => {
  const { counter, watcher } = await setUp();
  const generators = Array.from({ length: 3 }, () => new CodeGenerator(counter, () => false));
  const codes = await race(4500, (index) => generators[index % 3].next());
  expect(new Set(codes).size).toBe(4500);
  expect(watcher.calls).toHaveLength(6);
});

test('the next block is leased when 80% of one is used', async () => {
  const { generator, watcher } = await setUp();
  await take(generator, 799);
  expect(watcher.calls).toEqual(['UpdateItem']);
  await generator.next();
  expect(watcher.calls).toEqual(['UpdateItem', 'UpdateItem']);
});

test('a failing counter fails nothing until the block is used up, and is taken up again', async () => {
  const { generator, counter } = await setUp();
  const first = await generator.next();
  const lease = jest.spyOn(counter, 'lease').mockRejectedValue(new Error('down'));
  const rest = await take(generator, 999);
  await expect(generator.next()).rejects.toThrow('down');
  lease.mockRestore();
  expect(new Set([first, ...rest, ...(await take(generator, 10))]).size).toBe(1010);
});

test.each(FAULTS)('a lease with the fault "%s" repeats no code', async (fault) => {
  const { generator, counter, watcher } = await setUp();
  watcher.fail(2, fault);
  const codes = [...(await take(generator, 1200)), ...(await take(new CodeGenerator(counter, () => false), 1000))];
  expect(watcher.struck).toBe(true);
  expect(new Set(codes).size).toBe(2200);
});

test('a reserved code is passed over', async () => {
  const { counter } = await setUp();
  const { cipher } = await counter.lease();
  const generator = new CodeGenerator(counter, (code) => code === cipher.encrypt(1000));
  expect(await generator.next()).toBe(cipher.encrypt(1001));
});

test('the counter knows a leased code, even one that has no item', async () => {
  const { counter } = await setUp();
  expect(await counter.hasLeased('pricing')).toBe(false);
  const { cipher } = await counter.lease();
  expect(await counter.hasLeased(cipher.encrypt(999))).toBe(true);
  expect(await counter.hasLeased(cipher.encrypt(1000))).toBe(false);
});
