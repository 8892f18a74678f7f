import { expect, jest, test } from '@jest/globals';
import { findLinkOwners } from '../../../../lambdas/core/links/owners.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();

async function fill(counts) {
  const { links } = await database.fresh();
  for (const [owner, count] of Object.entries(counts)) {
    for (let index = 0; index < count; index++) {
      await links.put({ code: `${owner}${index}`, owner, created_at: new Date(index * 1000).toISOString() });
    }
  }
  return links;
}

test('an owner with one link is found among large ones, whose links are skipped', async () => {
  const links = await fill({ ann: 60, bob: 60, Bob: 1, cy: 60 });
  const scan = jest.spyOn(links, 'scan');
  expect(await findLinkOwners(links)).toEqual({ owners: new Set(['ann', 'bob', 'Bob', 'cy']), complete: true });
  expect(scan.mock.calls.length).toBeLessThanOrEqual(4);
});

test('the search stops at its limit, and says so', async () => {
  const { owners, complete } = await findLinkOwners(await fill({ ann: 11, bob: 11, cy: 11 }), 2);
  expect([owners.size, complete]).toEqual([2, false]);
});
