import { expect, test } from '@jest/globals';
import { parseDomain } from '../../lib/console/admin/domain.js';
import { extractKeyFromLink } from '../../lib/console/session/key-text.js';

test.each([
  ['Example.COM.', 'example.com'],
  [' *.example.com\u200b', 'example.com'],
  ['.example.com', 'example.com'],
  ['example.com:8443/path', 'example.com'],
  ['hxxps://bank.example@harmful.example/login', 'harmful.example'],
  ['bücher.example', 'xn--bcher-kva.example'],
  ['192.0.2.1', '192.0.2.1'],
])('%j names the domain %s', (typed, domain) => {
  expect(parseDomain(typed)).toBe(domain);
});

test.each([' ', '..', '*', 'a.example, b.example', 'a.example,b.example', 'https://a.example/ https://b.example/'])(
  '%j is not taken for a domain',
  (typed) => {
    expect(() => parseDomain(typed)).toThrow('is not a domain');
  },
);

test.each(['a+b/c=', 'a%2Bb%2Fc%3D'])("a link's key may be written %s", (written) => {
  expect(extractKeyFromLink(`https://s.example/app/#key=${written}`)).toBe('a+b/c=');
});
