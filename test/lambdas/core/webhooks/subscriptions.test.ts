import { afterEach, expect, jest, test } from '@jest/globals';
import { SUBSCRIPTION_CACHE_SECONDS } from '../../../../lambdas/contract/lifetimes.js';
import { Subscriptions } from '../../../../lambdas/core/webhooks/subscriptions.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();
const webhook = { id: 'one', owner: 'ann', events: ['link.created'] };
afterEach(() => jest.restoreAllMocks());

test('an instance sees a webhook that was made elsewhere once its cached read has expired', async () => {
  const { control } = await database.fresh();
  const [here, elsewhere] = [new Subscriptions(control), new Subscriptions(control)];
  const now = Date.now();
  const clock = jest.spyOn(Date, 'now').mockReturnValue(now);
  expect(await here.readCached('ann')).toEqual([]);
  await elsewhere.set(webhook, async () => webhook);
  expect(await here.readCached('ann')).toEqual([]);
  clock.mockReturnValue(now + SUBSCRIPTION_CACHE_SECONDS * 1000 + 1);
  expect(await here.readCached('ann')).toEqual([webhook]);
});
