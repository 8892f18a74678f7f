import { afterEach, expect, jest, test } from '@jest/globals';
import { SUBSCRIPTION_CACHE_SECONDS } from '../../../../lambdas/contract/lifetimes.js';
import { Subscriptions } from '../../../../lambdas/core/webhooks/subscriptions.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();
const webhook = { id: 'one', owner: 'ann', events: ['link.created'] };
afterEach(() => jest.restoreAllMocks());

test('an owner is known to have no webhook only while an empty read is cached', async () => {
  const { control } = await database.fresh();
  const [here, elsewhere] = [new Subscriptions(control), new Subscriptions(control)];
  const now = Date.now();
  const clock = jest.spyOn(Date, 'now').mockReturnValue(now);
  const read = here.readCached('ann');
  expect(here.isKnownToHaveNone('ann')).toBe(false);
  await read;
  expect([here.isKnownToHaveNone('ann'), here.isKnownToHaveNone('bob')]).toEqual([true, false]);

  await elsewhere.set(webhook, async () => webhook);
  clock.mockReturnValue(now + SUBSCRIPTION_CACHE_SECONDS * 1000 + 1);
  expect(here.isKnownToHaveNone('ann')).toBe(false);
  expect(await here.readCached('ann')).toEqual([webhook]);
  expect(here.isKnownToHaveNone('ann')).toBe(false);
});
