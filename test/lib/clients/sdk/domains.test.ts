import { expect, test } from '@jest/globals';
import { parseTypedDomain } from '../../../../lib/clients/sdk/blocklist.js';
import { Domains } from '../../../../lib/clients/sdk/domains.js';

test('a client that reaches the service by a further domain visits the default one by its name', () => {
  const all = [
    { name: 's.example', default: true },
    { name: 'b.example', default: false },
  ];
  expect(new Domains(all, 'b.example').getVisitorHost()).toBe('s.example');
  expect(new Domains(all, 'b.example').find('b.example')).toEqual({ domain: 'b.example' });
  expect(new Domains(all, 'edge.example').getVisitorHost()).toBeUndefined();
});

test.each([
  '203.0.113.0/24',
  ' 203.0.113[.]0 / 24',
  '203.0.113.0/255.255.255.0',
  '203.0.113.*',
  '203.0.113.1-203.0.113.9',
  '2001:db8::/32',
  '[2001:db8::]/32',
])('the blocklist refuses the range %j', (typed) => expect(() => parseTypedDomain(typed)).toThrow('is a range'));

test.each([
  ['203.0.113.7', '203.0.113.7'],
  ['http://203.0.113.7/24', '203.0.113.7'],
  ['203.0.113.7/login', '203.0.113.7'],
  ['bad.example/24', 'bad.example'],
])('the blocklist takes %j as %s', (typed, host) => expect(parseTypedDomain(typed)).toBe(host));

test('the blocklist takes one domain at a time', () => {
  expect(() => parseTypedDomain('a.example b.example')).toThrow('is not a domain. Give one at a time');
});
