import { afterEach, expect, jest, test } from '@jest/globals';
import { Quotas } from '../../../../lambdas/core/access/quotas.js';
import { RateLimiter } from '../../../../lambdas/core/access/rate-limiter.js';
import { getViewerNetwork } from '../../../../lambdas/core/access/viewer.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { watch } from '../../../support/faults.js';

const database = useDatabase();
afterEach(() => jest.restoreAllMocks());

const checked = async (control, count, perHour) =>
  (await race(count, () => new RateLimiter(control).take('b', perHour))).filter((wait) => wait === 0).length;

test.each([1, 7, 20])('50 racing instances against a limit of %i are granted exactly that', async (limit) => {
  expect(await checked((await database.fresh()).control, 50, limit)).toBe(limit);
});

test('tokens come back evenly, and never beyond the limit', async () => {
  const { control } = await database.fresh();
  const start = Date.now();
  const clock = jest.spyOn(Date, 'now').mockReturnValue(start);
  await checked(control, 20, 20);
  clock.mockReturnValue(start + 9 * 60_000);
  expect(await checked(control, 10, 20)).toBe(3);
  clock.mockReturnValue(start + 10 * 3_600_000);
  expect(await checked(control, 30, 20)).toBe(20);
});

test('a token costs one update, a bucket known to be empty none, and the wait is long enough', async () => {
  const { client, control } = await database.fresh();
  const { calls } = watch(client);
  const limiter = new RateLimiter(control);
  expect([await limiter.take('b', 2), await limiter.take('b', 2)]).toEqual([0, 0]);
  const wait = await limiter.take('b', 2);
  expect(calls).toEqual(['UpdateItem', 'UpdateItem']);
  expect(wait).toBeGreaterThan(1700);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + wait * 1000);
  expect(await limiter.take('b', 2)).toBe(0);
});

test.each([1, 95, 250])('racing batches and single requests share a limit of %i exactly', async (limit) => {
  const { control } = await database.fresh();
  const taken = await race(40, async (index) => {
    const limiter = new RateLimiter(control);
    return index % 4 ? (await limiter.takeMany('b', limit, 10)).tokens : Number((await limiter.take('b', limit)) === 0);
  });
  expect(taken.reduce((sum, tokens) => sum + tokens)).toBe(limit);
});

test('many tokens cost one update, an empty bucket none, and the wait is that for the next token', async () => {
  const { client, control } = await database.fresh();
  const { calls } = watch(client);
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now());
  const take = (wanted) => new RateLimiter(control).takeMany('b', 60, wanted);
  expect((await take(50)).tokens).toBe(50);
  expect([await take(50), await take(50)]).toEqual([
    { tokens: 10, wait: 59 },
    { tokens: 0, wait: 59 },
  ]);
  expect(calls).toEqual(['GetItem', 'UpdateItem', 'GetItem', 'UpdateItem', 'GetItem']);
  clock.mockReturnValue(Date.now() + 59_000);
  expect((await take(50)).tokens).toBe(1);
});

test('a write that the SDK sends twice takes or gives back its tokens once', async () => {
  const { client, control } = await database.fresh();
  const faults = watch(client);
  const limiter = new RateLimiter(control);
  await limiter.take('b', 100);
  faults.fail(1, 'retried');
  expect((await limiter.takeMany('b', 100, 30)).tokens).toBe(30);
  faults.fail(1, 'retried');
  await limiter.giveBack('b', 100, 10);
  expect((await limiter.takeMany('b', 100, 100)).tokens).toBe(79);
});

test('a batch uses no more of a person’s tokens than its key allows, and gives back the rest', async () => {
  const limiter = new RateLimiter((await database.fresh()).control);
  const quotas = new Quotas(limiter, {}, 'salt');
  const person = { person: 'ann@example.com', personCreatesPerHour: 10 };
  async function charge(caller, wanted, used) {
    const reservation = quotas.reserveCreates(caller, () => wanted);
    const results = await Promise.allSettled(Array.from({ length: used }, () => reservation.charge()));
    await reservation.release(5000);
    return results.filter(({ status }) => status === 'fulfilled').length;
  }
  expect(await charge({ ...person, keyId: 'a', createsPerHour: 3 }, 8, 8)).toBe(3);
  expect(await charge({ ...person, keyId: 'b', createsPerHour: 9 }, 6, 2)).toBe(2);
  expect(await charge({ ...person, keyId: 'b', createsPerHour: 9 }, 8, 8)).toBe(5);
});

test('an address is known by its IPv4 form or its IPv6 /64', () => {
  const of = (address) => getViewerNetwork({ headers: { 'cloudfront-viewer-address': address } });
  expect([of('192.0.2.1:443'), of('::ffff:192.0.2.1:80')]).toEqual(['192.0.2.1', '192.0.2.1']);
  expect(of('2001:db8:0:1:a:b:c:d:443')).toBe(of('[2001:DB8:0:1::9]:80'));
  expect(of('2001:db8:0:1::9:443')).not.toBe(of('2001:db8:0:2::9:443'));
});
