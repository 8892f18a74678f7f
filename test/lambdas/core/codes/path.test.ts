import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isOwnPath } from '../../../../lambdas/contract/codes.js';
import { parseLinkPath } from '../../../../lambdas/core/codes/path.js';
import { id } from '../../../support/link-id.js';

const words = fc.stringMatching(/^[A-Za-z0-9_-]{1,64}$/).filter((code) => !isOwnPath(code));
const codes = fc.oneof(
  words,
  fc.constantFrom('café', 'guide.pdf', 'docs/setup', '日本語/メニュー', 'हिन्दी', 'a/.b', '𠮷'.repeat(64)),
);
const strays = fc.string({ unit: fc.constantFrom(...'/ .,;:!)]>"\'”。\u200b\u00a0\n'), minLength: 1 });
const seeded = { seed: 1, numRuns: 500 };

test('a code is found whatever sticks to its end, and only its bare path is canonical', () => {
  const property = fc.property(codes, strays, fc.string(), (code, stray, query) => {
    expect(parseLinkPath(`/${code}`)).toEqual({ id: id(code), preview: false, canonical: true });
    expect(parseLinkPath(`/${code}${stray}`)).toEqual({ id: id(code), preview: false, canonical: false });
    expect(parseLinkPath(`/${code}?${query}`)).toEqual({ id: id(code), preview: false, canonical: false });
    expect(parseLinkPath(`/${code}+${stray}`)).toEqual({ id: id(code), preview: true, canonical: false });
  });
  fc.assert(property, seeded);
});

test('no path gives a code other than the whole word that it starts with', () => {
  const tails = fc.oneof(strays, fc.string({ unit: 'binary' }), fc.string({ maxLength: 2 }));
  const property = fc.property(words, tails, (word, tail) => {
    const path = `/${word}${tail}`.normalize();
    const whole = /^\/([\p{L}\p{M}\p{N}_./-]*[\p{L}\p{M}\p{N}_-])/u.exec(path)[1];
    expect([undefined, whole]).toContain(parseLinkPath(path)?.id.code);
  });
  fc.assert(property, seeded);
});

test.each([
  '',
  '/',
  '//menu',
  '/menu//x',
  '/a/../b',
  '/.env',
  '/me nu',
  '/menu++',
  '/Robots.txt',
  '/app/x',
  '/v1',
  '/APP',
  '/ping',
])('%j asks for no code', (path) => expect(parseLinkPath(path)).toBeUndefined());

test('a code has at most 64 characters', () => expect(parseLinkPath(`/${'a'.repeat(65)}`)).toBeUndefined());
