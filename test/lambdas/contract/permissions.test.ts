import { expect, test } from '@jest/globals';
import { can } from '../../../lambdas/contract/permissions.js';

const ADMIN_ONLY = [
  'erase',
  'moderate',
  'manageKeys',
  'manageBlocklist',
  'useReservedAlias',
  'skipRateLimit',
  'skipPurgeBudget',
];

/** For the caller's own link, for another owner's, and for everyone's. */
const answers = (caller, action) =>
  [{ owner: 'ann' }, { owner: 'bob' }, undefined].map((link) => can(caller, action, link));

test.each([
  ...['read', 'edit', 'assign', 'manageShares'].map((action) => [action, [true, false, false]]),
  ...ADMIN_ONLY.map((action) => [action, [false, false, false]]),
])('%s: an author gets %j, an admin everything, and a caller without a key nothing', (action, forAuthor) => {
  expect(answers({ owner: 'ann', role: 'author' }, action)).toEqual(forAuthor);
  expect(answers({ owner: 'ann', role: 'admin' }, action)).toEqual([true, true, true]);
  for (const caller of [undefined, { owner: 'ann' }]) expect(answers(caller, action)).toEqual([false, false, false]);
});
