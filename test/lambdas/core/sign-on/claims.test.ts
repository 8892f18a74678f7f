import { expect, test } from '@jest/globals';
import { readPerson } from '../../../../lambdas/core/sign-on/claims.js';
import { findTeams } from '../../../../lambdas/core/sign-on/teams.js';

const email = 'kim@example.com';
const verified = { email, email_verified: true };
const read = (idToken, userInfo = {}) => readPerson(idToken, userInfo, 'cognito:groups');
const listOwners = (rules, claims) => findTeams(rules, read(claims)).map(({ owner }) => owner);

test.each([
  [verified, {}],
  [{ email, email_verified: 'true' }, {}],
  [{ email, xms_edov: true }, {}],
  [{ email, xms_edov: '1' }, {}],
  [{ email }, verified],
])('%j and %j verify the address', (idToken, userInfo) => expect(read(idToken, userInfo).address).toBe(email));

test.each([
  [{ email }, {}],
  [{ email, email_verified: 'false' }, {}],
  [{ email, xms_edov: '0' }, {}],
  [{ email, email_verified: false, xms_edov: true }, verified],
  [{ email }, { email_verified: true }],
  [{ email_verified: true }, { email }],
])('%j and %j do not', (idToken, userInfo) => expect(() => read(idToken, userInfo)).toThrow('is verified'));

test('a verified domain stands in for a verdict that is missing, and never for a no', () => {
  const readWith =
    (idToken, userInfo = {}) =>
    () =>
      readPerson(idToken, userInfo, 'groups', ['example.com']).address;
  expect([readWith({ email: 'Kim@EXAMPLE.com' })(), readWith({}, { email })()]).toEqual([email, email]);
  for (const answers of [
    [{ email: 'kim@sub.example.com' }],
    [{ email, email_verified: false }],
    [{ email }, { email, email_verified: false }],
    [{ email }, { email_verified: false }],
    [{ email, xms_edov: '0' }],
  ]) {
    expect(readWith(...answers)).toThrow('is verified');
  }
});

test('groups are a list or one name, from either answer', () => {
  expect(read({ ...verified, 'cognito:groups': ['a', 1] }).groups).toEqual(['a']);
  expect(read(verified, { 'cognito:groups': 'a b' }).groups).toEqual(['a b']);
});

test("a domain does not match a look-alike, or a private Google account with the company's address", () => {
  const rules = [
    { email, owner: 'kim', role: 'admin' },
    { emailDomain: 'example.com', owner: 'all', role: 'viewer' },
  ];
  const google = { ...verified, iss: 'https://accounts.google.com' };
  expect(listOwners(rules, { ...verified, email: '\u212Aim@example.com' })).toEqual(['all']);
  expect(listOwners(rules, { ...verified, email: '"a@example.com"@evil.example' })).toEqual([]);
  expect(listOwners(rules, google)).toEqual(['kim']);
  expect(listOwners(rules, { ...google, hd: 'example.com' })).toEqual(['kim', 'all']);
});

test('of the rules for one team, the strongest role wins, and of equals the first', () => {
  const rules = ['viewer', 'author', 'author', 'viewer'].map((role, at) => ({
    email,
    owner: 'a',
    role,
    createsPerHour: at,
  }));
  expect(findTeams(rules, read(verified))).toEqual([{ owner: 'a', role: 'author', createsPerHour: 1 }]);
});
