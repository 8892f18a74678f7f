import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { limits } from '../../../../lambdas/contract/limits.js';
import { listTopNames } from '../../../../lambdas/contract/stats-report.js';
import { limitNames, mergeNames } from '../../../../lambdas/core/clicks/name-lists.js';
import { times } from './fixtures.js';

function count(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

const topNames = (counts, total) => listTopNames(counts, total, limits.topNames).map(Object.values);
const add = (kept, stored, names) => mergeNames(kept, [stored, limitNames(kept, [...count(names)])]);

test('a name that comes late, one click a batch, displaces those that filled the list', () => {
  let list = add(
    256,
    [],
    times(3000, (n) => `early-${n % 1000}.example`),
  );
  for (let batch = 0; batch < 100; batch++) list = add(256, list, ['late.example', `once-${batch}.example`]);
  expect(list).toHaveLength(256);
  expect(topNames(new Map(list), 3200)[0]).toEqual(['late.example', 100]);
});

test('a true count lies between what is reported and that plus what may be missed, and no large name is lost', () => {
  const name = fc.oneof(fc.nat(3), fc.nat(300)).map(String);
  const batches = fc.array(fc.array(name, { maxLength: 80, size: 'max' }), { maxLength: 20, size: 'max' });
  const property = fc.property(batches, (all) => {
    const list = all.reduce((stored, names) => add(32, stored, names), []);
    const seen = all.flat();
    expect(list.length).toBeLessThanOrEqual(32);
    const wrong = [...count(seen)].filter(([wanted, truth]) => {
      const [, clicks, missed = 0] = list.find(([each]) => each === wanted) ?? [wanted, 0, seen.length / 32];
      return truth < clicks || truth > clicks + missed;
    });
    expect(wrong).toEqual([]);
  });
  fc.assert(property, { seed: 4 });
});

test('a report has 50 names and then the rest, once', () => {
  const names = [...times(60, (n) => `${n}.example`), 'other', 'other', 'other', '__proto__', '__proto__'];
  const top = topNames(count([...names, ...names]), 130);
  expect(top).toHaveLength(51);
  expect([top[0], top[1], top[50]]).toEqual([
    ['__proto__', 4],
    ['0.example', 2],
    ['other', 130 - 4 - 49 * 2],
  ]);
});
