import { validateHeaderValue } from 'node:http';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseDestinations } from '../../../../lambdas/core/links/destination.js';
import { OwnHosts } from '../../../../lambdas/core/links/hosts.js';

const own = new OwnHosts('s.example,127.0.0.1:8080');
const of = (input, options) => parseDestinations({ url: input }, own, options).url;

test.each([
  ['https://a.example/50%25%20off?x=a+b&y=%2B', 'https://a.example/50%25%20off?x=a+b&y=%2B'],
  ['https://a.example/100%', 'https://a.example/100%'],
  ['https://a.example/two words', 'https://a.example/two%20words'],
  ['HTTPS://A.Example:443/Path', 'https://a.example/Path'],
  ['https://müller.example/ß?#', 'https://xn--mller-kva.example/%C3%9F?#'],
  ['\ufeff\u00a0https://a.example/x\u200e\r\n', 'https://a.example/x'],
  ['www.a.example', 'https://www.a.example/'],
  ['a.example:8443/x', 'https://a.example:8443/x'],
  ['//a.example/x', 'https://a.example/x'],
  ['a.example/?next=https://b.example', 'https://a.example/?next=https://b.example'],
  ['192.0.2.7/x', 'https://192.0.2.7/x'],
  ['http://intranet/wiki', 'http://intranet/wiki'],
  ['http://127.0.0.1:9000/', 'http://127.0.0.1:9000/'],
  ['https://docs.s.example/', 'https://docs.s.example/'],
])('%j leads to %s', (input, location) => expect(of(input)).toBe(location));

test.each([
  [' \n', 'is empty'],
  ['javascript:alert(1)', 'scheme "javascript"'],
  ['tel:911', 'scheme "tel"'],
  ['ftp://a.example/', 'scheme "ftp"'],
  ['https://https://a.example/', 'scheme twice'],
  ['https://bank.example@a.example/', 'user name or password'],
  ['ann@a.example', 'user name or password'],
  ['https://a.example/x\ty', 'control character'],
  ['https://a.example/\ud800x', 'surrogate'],
  ['hello', 'not a web address'],
  ['3.14', 'not a web address'],
  ['/page.html', 'not a web address'],
  ['https://', 'not a web address'],
  ['https://S.example./abc', 'this service'],
  ['http://s.example:8443/', 'this service'],
  ['http://0x7f.1:8080/abc', 'this service'],
])('%j is refused: %s', (input, cause) => expect(() => of(input)).toThrow(cause));

test('the limit of 8,000 characters is on the serialised form', () => {
  expect(of('https://a.example/'.padEnd(8000, 'x'))).toHaveLength(8000);
  expect(() => of('https://a.example/'.padEnd(8001, 'x'))).toThrow('over 8000');
  expect(() => of(`https://a.example/${'é'.repeat(1400)}`)).toThrow('over 8000');
});

test.each(['10.0.0.1', '2130706433', '[::1]', '[::ffff:192.168.0.1]', 'intranet', 'intranet.', 'printer.local'])(
  'the private host %s needs a key',
  (host) => expect(() => of(`http://${host}/`, { publicOnly: true })).toThrow('private host'),
);

test('whatever is accepted is a legal Location that parses to itself', () => {
  const pieces = fc.constantFrom(...'/\\?#@:%.[] \t\n"<>é日\u200b\0', '%0d%0a', '..', 'a.example', '😀');
  const noise = fc.string({ unit: fc.oneof(pieces, fc.string({ unit: 'binary', maxLength: 1 })), maxLength: 8 });
  const starts = fc.constantFrom('', 'https://', 'http:', 'a.example/', 'https://a.example/', ' https://a.example/?');
  const inputs = fc.oneof(
    fc.webUrl({ withQueryParameters: true, withFragments: true }),
    fc.tuple(starts, noise).map((parts) => parts.join('')),
  );
  let accepted = 0;
  const property = fc.property(inputs, (input) => {
    let location;
    try {
      location = of(input);
    } catch (error) {
      return expect(error.code).toBe('invalid_url');
    }
    accepted++;
    validateHeaderValue('location', location);
    expect(location).toMatch(/^https?:\/\/[\x21-\x7e]+$/);
    expect(new URL(location).href).toBe(location);
    expect(of(location)).toBe(location);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(accepted).toBeGreaterThan(1500);
});
