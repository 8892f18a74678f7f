import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { Sketch } from '../../../../lambdas/core/clicks/sketch.js';
import { createScopeHash, createVisitorHash } from '../../../../lambdas/core/clicks/visitor.js';
import { scale } from '../../../support/scale.js';
import { SALT, times } from './fixtures.js';

function hashVisitors(scope, length) {
  const [identify, hash] = [createVisitorHash(SALT), createScopeHash(SALT, scope)];
  return Uint32Array.from({ length }, (_, n) =>
    hash(identify('sale', `10.${n >> 16}.${(n >> 8) & 255}.${n & 255}`, 'agent')),
  );
}

/** A link's hashes are SHA-256, and a million of those are slow to make. SHAKE's output is as random. */
const hashes = new Uint32Array(Uint8Array.from(createHash('shake256', { outputLength: 4_000_000 }).digest()).buffer);

function toSketch(values) {
  const sketch = new Sketch();
  for (const hash of values) sketch.add(hash);
  return sketch;
}

const merged = (sketches) => sketches.reduce((all, sketch) => all.merge(sketch.toBytes()), new Sketch());

test('is exact up to 750 visitors, however often each returns', () => {
  for (let count = 0; count <= 750; count += 5) {
    const few = hashes.subarray(count * 200, count * 201);
    expect(merged([toSketch([...few, ...few]), toSketch(few.subarray(count / 2))]).estimate()).toBe(count);
  }
});

test.each([751, 1000, 10_000, 25_000, 100_000, 1_000_000])('is within 5%% of %i, whole or merged', (count) => {
  const whole = toSketch(hashes.subarray(0, count));
  expect(Math.abs(whole.estimate() / count - 1)).toBeLessThan(0.05);

  // Seven days of four lanes, in which every visitor comes twice.
  const parts = times(28, () => new Sketch());
  for (let n = 0; n < count; n++) for (const part of [n % 28, (n * 5 + 3) % 28]) parts[part].add(hashes[n]);
  expect(merged(parts).estimate()).toBe(whole.estimate());
});

test.each(['sale', '#everyone'])('is as close with the hashes of %s', (scope) => {
  const visitors = scale(25_000, 100_000);
  expect(Math.abs(toSketch(hashVisitors(scope, visitors)).estimate() / visitors - 1)).toBeLessThan(0.03);
});

test('has no bias, and a standard error near 1.15%', () => {
  const errors = times(40, (n) => toSketch(hashes.subarray(n * 25_000, (n + 1) * 25_000)).estimate() / 25_000 - 1);
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  expect(Math.abs(mean(errors))).toBeLessThan(0.005);
  expect(Math.sqrt(mean(errors.map((error) => error ** 2)))).toBeLessThan(0.015);
});

test('is stored in 4 bytes a visitor while small, and never in more than 3.2 KB', () => {
  expect([...toSketch([1, 0xfffffffe]).toBytes()]).toEqual([0, 0, 0, 0, 1, 255, 255, 255, 254]);
  for (const count of [750, 751, 5000, 1_000_000]) {
    expect(toSketch(hashes.subarray(0, count)).toBytes().length).toBeLessThan(3200);
  }
});

test.each([3, 3000])('reads %i visitors from a view into a larger buffer, as the SDK gives', (count) => {
  const sketch = toSketch(hashes.subarray(0, count));
  const pool = new Uint8Array([9, 9, 9, ...sketch.toBytes(), 9, 9]);
  expect(new Sketch().merge(pool.subarray(3, -2)).estimate()).toBe(sketch.estimate());
});
