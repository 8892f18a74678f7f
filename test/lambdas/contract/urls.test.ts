import { afterEach, expect, jest, test } from '@jest/globals';
import { tryParseUrl } from '../../../lambdas/contract/urls.js';
import { getReferrerHost } from '../../../lambdas/core/clicks/referrer.js';
import { parseDestinations } from '../../../lambdas/core/links/destination.js';
import { OwnHosts } from '../../../lambdas/core/links/hosts.js';
import { parseUrlCell } from '../../../lib/clients/import/values/destination.js';

afterEach(() => jest.restoreAllMocks());

const HOST = Array.from({ length: 1500 }, (_, index) => String.fromCodePoint(0x4e00 + index)).join('');

test.each(['https://', 'https:', 'HTTP:\\\\', ' https:///', 'ht\ttps:/\n/', 'https://a@', 'file://'])(
  'a long host after %j never reaches the parser',
  (start) => {
    const parse = jest.spyOn(URL, 'parse');
    expect(tryParseUrl(`${start}${HOST}.example/`)).toBeNull();
    expect(tryParseUrl(`${start}${encodeURI(HOST)}.example/`)).toBeNull();
    expect(parse).not.toHaveBeenCalled();
  },
);

test.each(['/', '?', '#', '\\'])('long text after %j is no host', (separator) => {
  expect(tryParseUrl(`https://a.example${separator}${HOST}`).host).toBe('a.example');
});

test('destinations, imported cells and referrers are checked first', () => {
  const parse = jest.spyOn(URL, 'parse');
  for (const text of [`https://${HOST}.example/`, `${HOST}.example`]) {
    expect(() => parseDestinations({ url: text }, new OwnHosts('s.example'))).toThrow(
      'has a host of over 1000 characters',
    );
    expect(() => parseUrlCell(text)).toThrow('has a host of over 1000 characters');
  }
  expect(getReferrerHost(`https://${encodeURI(HOST)}/`)).toBe('unknown');
  expect(parse).not.toHaveBeenCalled();
});
