import { expect, test } from '@jest/globals';
import { computeLifetime } from '../../../lib/local/edge/lifetime.js';

const ttl = { min: 0, default: 0, max: 3660 };
const errorTtl = { 404: 0, 503: 1 };

test.each([
  [302, 's-maxage=60', 60, 3660],
  [301, 'public, Max-Age=86400, S-MAXAGE=60', 60, 3660],
  [301, 'max-age=86400', 3660, 3660],
  [302, 's-maxage=60, stale-if-error=0', 60, 60],
  [307, 's-maxage=60, stale-if-error=30', 60, 90],
  [404, 's-maxage=5', 5, 5],
  [410, '', 10, 10],
  [410, 's-maxage=60', 60, 60],
  [403, 'max-age=1', 10, 10],
  [503, 'no-store', 1, 1],
  [500, '', 10, 10],
])('a %i with "%s" is fresh for %i s and usable for %i s', (status, cacheControl, fresh, usable) => {
  expect(computeLifetime(status, cacheControl, ttl, errorTtl)).toEqual({ fresh, usable });
});

test.each([
  [302, ''],
  [302, 's-maxage=0'],
  [302, 's-maxage=soon'],
  [302, 'no-store, s-maxage=60'],
  [200, 'private, max-age=60'],
  [303, 's-maxage=60'],
  [404, ''],
  [410, 'no-store'],
  [403, ''],
  [429, 's-maxage=60'],
])('a %i with "%s" is not cached', (status, cacheControl) => {
  expect(computeLifetime(status, cacheControl, ttl, errorTtl)).toBeUndefined();
});

test('the default TTL applies to a 302 without a header, but not to a 307', () => {
  const policy = { min: 0, default: 100, max: 200 };
  expect(computeLifetime(302, '', policy, {})).toMatchObject({ fresh: 100 });
  expect(computeLifetime(307, '', policy, {})).toBeUndefined();
});

test('a minimum TTL overrides no-store', () => {
  expect(computeLifetime(302, 'no-store', { min: 5, default: 5, max: 5 }, {})).toMatchObject({ fresh: 5 });
});
