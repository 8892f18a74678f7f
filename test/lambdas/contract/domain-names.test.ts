import { expect, test } from '@jest/globals';
import { parseTypedDomain, tryParseDomain } from '../../../lambdas/contract/domain-names.js';

test.each([
  [' *.Bücher.example. ', 'xn--bcher-kva.example'],
  ['a.example/page', undefined],
  ['a.example, b.example', undefined],
  ['', undefined],
])('the name %j is the domain %s', (name, domain) => expect(tryParseDomain(name)).toBe(domain));

test.each([
  ['*.Evil.example.', 'evil.example'],
  ['https://www.evil.example/login?next=https://bank.example', 'www.evil.example'],
  ['hxxps://evil[.]example/x', 'evil.example'],
  ['https://bank.example@evil.example/', 'evil.example'],
  ['evil.example/24', 'evil.example'],
  ['203.0.113.7', '203.0.113.7'],
  ['203.0.113.7:8080/login', '203.0.113.7'],
  ['http://203.0.113.7/24', '203.0.113.7'],
  ['http://3405803783/', '203.0.113.7'],
  ['[2001:db8::1]', '[2001:db8::1]'],
])('typing %j means %s', (text, domain) => expect(parseTypedDomain(text)).toEqual({ domain }));

test.each([
  ['203.0.113.0/24', 'range'],
  ['203.0.113[.]0 / 24', 'range'],
  ['203.0.113.0/255.255.255.0', 'range'],
  ['203.0.113.0-255', 'range'],
  ['203.0.113.0 - 203.0.113.9', 'range'],
  ['203.0.*.*', 'range'],
  ['10/8', 'read as the address 0.0.0.10'],
  ['2001:db8::/32', 'range'],
  ['[2001:db8::]/32', 'range'],
  ['203.0.113', 'read as the address 203.0.0.113'],
  ['203.0.113.010', 'read as the address 203.0.113.8'],
  ['spammer@mail.example', 'email address'],
  ['mailto:spammer@mail.example', 'email address'],
  ['a.example, b.example', 'not a domain'],
  ['https://a.example/,https://b.example/', 'not a domain'],
  ['https:', 'not a domain'],
  ['', 'not a domain'],
])('typing %j is refused: %s', (text, cause) => expect(parseTypedDomain(text).fault).toContain(cause));
