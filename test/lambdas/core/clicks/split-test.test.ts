import { expect, test } from '@jest/globals';
import { judgeSplit } from '../../../../lambdas/core/clicks/split-test.js';

const judge = (...sides) =>
  judgeSplit(sides.map(([converted_clicks, clicks], at) => ({ variant: 'abc'[at], clicks, converted_clicks })));

// The p-values are erfc(|z| / √2), from Python's math module.
test.each([
  [
    [
      [100, 1000],
      [130, 1000],
    ],
    'significant',
    'b',
    0.035488,
  ],
  [
    [
      [70, 700],
      [24, 300],
    ],
    'not_significant',
    'a',
    0.32064,
  ],
  [
    [
      [50, 500],
      [50, 500],
    ],
    'not_significant',
    null,
    1,
  ],
  [
    [
      [100, 1000],
      [130, 1000],
      [20, 1000],
    ],
    'not_significant',
    'b',
    2 * 0.035488,
  ],
])('%j is %s', (sides, result, leader, p) => {
  expect(judge(...sides)).toEqual({ result, leader, p_value: expect.closeTo(p, 5) });
});

test.each([
  [
    [
      [0, 0],
      [0, 0],
    ],
  ],
  [
    [
      [9, 1000],
      [0, 1000],
    ],
  ],
  [
    [
      [100, 100],
      [98, 100],
    ],
  ],
  [
    [
      [100, 1000],
      [200, 1000],
      [0, 3],
    ],
  ],
  [
    [
      [30, 0],
      [5, 100],
    ],
  ],
  [[[50, 100]]],
])('%j is too few', (sides) => expect(judge(...sides)).toMatchObject({ result: 'too_few', p_value: null }));
