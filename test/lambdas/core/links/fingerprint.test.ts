import { expect, test } from '@jest/globals';
import { Fingerprint } from '../../../../lambdas/core/links/fingerprint.js';

const of = (password, ...secrets) => new Fingerprint({ url: 'a', password }, 'salt', secrets);

test('a repeat is recognised at each step of replacing the secret', async () => {
  const { stored } = of('café', 'old');
  for (const secrets of [['old', 'new'], ['new', 'old'], ['new']]) {
    expect(await of('café'.normalize('NFD'), ...secrets).matches(stored)).toBe(true);
    expect(await of(undefined, ...secrets).matches(stored)).toBe(false);
  }
  expect(await of('another', 'new', 'old').matches(stored)).toBe(false);
});

test('without the secret, what is stored says nothing of the password', () => {
  expect(of('one', 'secret').stored.fingerprint).toBe(of('two', 'secret').stored.fingerprint);
  expect(of('one', 'secret').stored.password_check.slice(8)).not.toBe(
    of('one', 'other').stored.password_check.slice(8),
  );
});
