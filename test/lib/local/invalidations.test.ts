import { beforeEach, expect, test } from '@jest/globals';
import { ManualClock } from '../../../lib/local/clock.js';
import { Invalidations } from '../../../lib/local/services/invalidations.js';

const QUOTA = 'TooManyInvalidationsInProgress';

let clock, applied, invalidations, calls;
beforeEach(() => {
  [clock, applied, calls] = [new ManualClock(), [], 0];
  invalidations = new Invalidations(new Map([['D1', { invalidate: (item) => applied.push(item) }]]), clock);
});

function send(items, reference = calls++) {
  const paths = items.map((item) => `<Path>${item}</Path>`).join('');
  const batch = `<Quantity>${items.length}</Quantity>${paths}<CallerReference>${reference}</CallerReference>`;
  return invalidations.create('D1', batch).body;
}
const errorFrom = (...args) => /<Code>(\w+)/.exec(send(...args))?.[1];
const many = (count, prefix) => Array.from({ length: count }, (_, index) => prefix + index);

test('takes 150 paths or tags a second, and nothing of a call that would exceed that', () => {
  expect(errorFrom(many(151, '/'))).toBe(QUOTA);
  expect([errorFrom(many(100, '/')), errorFrom(many(50, '#'))]).toEqual([undefined, undefined]);
  clock.advance(999);
  expect([errorFrom(['#a']), applied.length]).toEqual([QUOTA, 150]);
  clock.advance(1);
  expect(errorFrom(many(150, '#'))).toBeUndefined();
});

test('takes one wildcard a second', () => {
  expect([errorFrom(['/*']), errorFrom(['/a*'])]).toEqual([undefined, QUOTA]);
  clock.advance(1000);
  expect([errorFrom(['/a*', '/b*']), errorFrom(['/*'])]).toEqual([QUOTA, undefined]);
});

test('answers a repeated caller reference with the first invalidation, and makes no other', () => {
  const first = send(['/*'], 'same');
  clock.advance(5000);
  expect([send(['/*'], 'same'), applied]).toEqual([first, ['/*']]);
  expect(errorFrom(['/other'], 'same')).toBe('InvalidationBatchAlreadyExists');
});

test.each([
  ['no slash', 'a'],
  ['an empty tag', '#'],
  ['a comma in a tag', '#a,b'],
  ['a space in a tag', '#a b'],
  ['a tag of 257 characters', `#${'a'.repeat(257)}`],
  ['a path of 4,001 characters', `/${'a'.repeat(4000)}`],
])('refuses an item with %s', (_, item) => expect(errorFrom([item])).toBe('InvalidArgument'));
