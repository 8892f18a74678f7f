import { expect, test } from '@jest/globals';
import pMap from 'p-map';
import { Listing } from '../../../../lambdas/core/links/listing.js';
import { findTagged } from '../../../../lambdas/core/links/tags.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();

async function fill(count) {
  const { links } = await database.fresh();
  const put = (n) => links.put({ code: `c${n}`, owner: 'ann', created_at: String(n), tags: n ? ['a', 'b'] : ['a'] });
  await pMap(Array(count).keys(), put, { concurrency: 20 });
  return new Listing(links);
}

test('a tag may have 2,000 links, and no more', async () => {
  const listing = await fill(2001);
  expect(await findTagged(listing, 'ann', 'B')).toHaveLength(2000);
  await expect(findTagged(listing, undefined, 'a')).rejects.toThrow('More than 2000 links have the tag "a"');
});

test.each(['ann', undefined])('a search of the links of %s says whether it saw them all', async (owner) => {
  const listing = await fill(5);
  expect(await pMap([4, 5, 6], (most) => listing.visitTagged(owner, most, () => {}))).toEqual([false, true, true]);
});
