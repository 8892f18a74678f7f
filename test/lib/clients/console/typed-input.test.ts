import { expect, test } from '@jest/globals';
import { all as listCountries } from 'iso-3166-1';
import { formatLinkId } from '../../../../lambdas/contract/codes.js';
import { parseTypedDomain } from '../../../../lambdas/contract/domain-names.js';
import { readList, suggestLists } from '../../../../lib/clients/console/routing/typed-list.js';
import { countries, languages } from '../../../../lambdas/contract/vocabulary.js';
import { extractKeyFromLink } from '../../../../lib/clients/console/session/key-text.js';
import { describeLinkId } from '../../../../lib/clients/sdk/link-id.js';

test.each([
  ['Example.COM.', 'example.com'],
  [' *.example.com\u200b', 'example.com'],
  ['.example.com', 'example.com'],
  ['example.com:8443/path', 'example.com'],
  ['hxxps://bank.example@harmful.example/login', 'harmful.example'],
  ['bücher.example', 'xn--bcher-kva.example'],
  ['192.0.2.1', '192.0.2.1'],
])('%j names the domain %s', (typed, domain) => {
  expect(parseTypedDomain(typed)).toEqual({ domain });
});

test.each([' ', '..', '*', 'a.example, b.example', 'a.example,b.example', 'https://a.example/ https://b.example/'])(
  '%j is not taken for a domain',
  (typed) => {
    expect(parseTypedDomain(typed).fault).toContain('is not a domain');
  },
);

test.each(['a+b/c=', 'a%2Bb%2Fc%3D'])("a link's key may be written %s", (written) => {
  expect(extractKeyFromLink(`https://s.example/app/#key=${written}`)).toBe('a+b/c=');
});

test.each([
  ['germany, AT;uk', ['DE', 'AT', 'GB']],
  ['de at CH de', ['DE', 'AT', 'CH']],
  ["cote d'ivoire, Bosnia and Herzegovina, USA, kosovo, hong kong,", ['CI', 'BA', 'US', 'XK', 'HK']],
])('%j names the countries %j', (typed, codes) => {
  expect(readList(typed, countries)).toEqual({ codes, unknown: [] });
});

test('every country of the API is found by its code and by its name', () => {
  const codes = listCountries().map(({ alpha2 }) => alpha2);
  expect(codes.map((code) => countries.findCode(code.toLowerCase()))).toEqual(codes);
  expect(codes.map((code) => countries.findCode(countries.getName(code)))).toEqual(codes);
});

test('regions that are not countries are unknown', () => {
  const unknown = ['EU', 'zz', 'DD', 'Atlantis', '__proto__'];
  expect(readList(unknown.join(), countries)).toEqual({ codes: [], unknown });
});

test('languages are read by name and by tag', () => {
  expect(readList('German, pt_BR, FR nl, hebrew', languages).codes).toEqual(['de', 'pt-br', 'fr', 'nl', 'he']);
});

test('the last member of a list is completed', () => {
  expect(suggestLists('DE, aus', countries)).toEqual(['DE, Australia', 'DE, Austria']);
});

test.each([
  ['jobs', undefined, 'jobs'],
  ['jobs', 'b.example', 'b.example/jobs'],
  ['café/メニュー.pdf', undefined, 'café/メニュー.pdf'],
])('the link %s on %s is called %s', (code, domain, name) => {
  expect(describeLinkId(formatLinkId(code, domain))).toBe(name);
});
