import { afterEach, expect, jest, test } from '@jest/globals';
import { paceLookups } from '../../../../lambdas/core/abuse/lookup-pace.js';
import { RateLimiter } from '../../../../lambdas/core/access/rate-limiter.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();
afterEach(() => jest.restoreAllMocks());

test("a minute's lookups stay within Google's 6,000, and an import leaves room for single requests", async () => {
  const limiter = new RateLimiter((await database.fresh()).control);
  const now = jest.spyOn(Date, 'now').mockReturnValue(Date.now());
  const pace = paceLookups({
    take: async (...args) => ((await limiter.take(...args)) > 0 ? Promise.reject(new Error('Would wait.')) : 0),
  });
  async function takeAll(kind) {
    let taken = 0;
    while (
      taken < 6000 &&
      (await pace(kind).then(
        () => true,
        () => false,
      ))
    )
      taken++;
    return taken;
  }
  const [bulk, single] = [await takeAll('bulk'), await takeAll('single')];
  now.mockReturnValue(Date.now() + 1000);
  const perSecond = await takeAll('single');
  expect([bulk, single, perSecond]).toEqual([200, 400, 88]);
  expect(bulk + single + 60 * perSecond).toBeLessThanOrEqual(6000);
});

test('a lookup waits until there is a token', async () => {
  const waits = [0.001, 0.001, 0];
  await paceLookups({ take: async () => waits.shift() })('bulk');
  expect(waits).toEqual([]);
});
