import { beforeAll, expect, test } from '@jest/globals';
import { Listing } from '../../../../lambdas/core/links/listing.js';
import { findTagged } from '../../../../lambdas/core/links/tags.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();
let listing;

beforeAll(async () => {
  const { links } = await database.fresh();
  for (const [n, tags] of [['a'], ['a', 'b'], ['a', 'b'], ['a', 'b'], undefined].entries()) {
    await links.put({ code: `c${n}`, owner: 'ann', created_at: String(n), tags });
  }
  listing = new Listing(links);
});

test.each(['ann', undefined])('a search of the links of %s says whether it saw them all', async (owner) => {
  const isWhole = async (tag, found, read) => !(await findTagged(listing, { owner, tag }, { found, read })).next;
  expect([await isWhole('B', 3, 9), await isWhole('a', 3, 9)]).toEqual([true, false]);
  expect(await Promise.all([4, 5, 6].map((read) => isWhole('a', 9, read)))).toEqual([false, true, true]);
});

test.each([
  ['ann', { found: 1, read: 9 }],
  ['ann', { found: 9, read: 1 }],
  [undefined, { found: 1, read: 9 }],
  [undefined, { found: 9, read: 1 }],
])('going on through the links of %s with at most %j finds each once', async (owner, most) => {
  const codes = [];
  let after;
  do {
    const { links, next } = await findTagged(listing, { owner, tag: 'b' }, most, after);
    codes.push(...links.map(({ code }) => code));
    after = next;
  } while (after);
  expect(codes.sort()).toEqual(['c1', 'c2', 'c3']);
});
