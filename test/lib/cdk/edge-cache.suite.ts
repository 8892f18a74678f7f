import { expect, test } from '@jest/globals';
import { MAX_EDGE_CACHE_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import { checkSettings } from '../../../lib/cdk/settings/check.js';
import { listNotices } from '../../../lib/cdk/settings/notices.js';
import { synthesise } from './app.js';
import { only } from './templates.js';

const stacks = synthesise({ edgeCacheSeconds: MAX_EDGE_CACHE_SECONDS, dax: false });

test("the longest lifetime fits the cache policy with its stale hour, and its purges' retries fit SQS", () => {
  expect(only(stacks.Service, 'CloudFront::CachePolicy').Properties.CachePolicyConfig.MaxTTL).toBe(90_000);
  expect(only(stacks.Service, 'SQS::Queue', 'WorkPurgesQueue').Properties.RedrivePolicy.maxReceiveCount).toBe(1000);
});

test.each([0, MAX_EDGE_CACHE_SECONDS + 1])('a lifetime of %i s is refused', (edgeCacheSeconds) => {
  expect(() => checkSettings('Shortlink', { edgeCacheSeconds })).toThrow(/^edgeCacheSeconds must be .* 1 to 86400/);
});

test.each([
  [{ edgeCacheSeconds: 3600, edgeFunction: false }, 1],
  [{ edgeCacheSeconds: 3600, linksTable: 'links-restored' }, 1],
  [{ edgeCacheSeconds: 3600 }, 0],
  [{ edgeFunction: false }, 0],
])('%j gives %i reminders to empty the cache', (props, count) => {
  const reminder = expect.stringContaining('docs/runbook.md#emptying-the-edge-cache');
  expect(listNotices(checkSettings('Shortlink', props), props)).toEqual(Array(count).fill(reminder));
});
