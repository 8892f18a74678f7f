import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { clickLogFields } from '../../../../lambdas/contract/click-log.js';
import { createLineParser } from '../../../../lambdas/core/clicks/log-line.js';
import { createScopeHash } from '../../../../lambdas/core/clicks/visitor.js';
import { id } from '../../../support/link-id.js';
import { agents, line, SALT } from './fixtures.js';

const parseLine = createLineParser(SALT, ['brand.example']);

/** A click has its names as fields here. */
function parseLogLine(text, position) {
  const result = parseLine(text, position);
  return result.names ? { ...result, ...result.names } : result;
}

const POSITION = { sequence: '1', arrival: 0 };
const read = (fields) => parseLogLine(line(fields), POSITION);
const hashFor = (scope, { visitor }) => createScopeHash(SALT, scope)(visitor);

test('the field list keeps the names and order that CloudFront documents', () => {
  const documented =
    `timestamp c-ip s-ip time-to-first-byte sc-status sc-bytes cs-method cs-protocol cs-host cs-uri-stem
    cs-bytes x-edge-location x-edge-request-id x-host-header time-taken cs-protocol-version c-ip-version cs-user-agent
    cs-referer cs-cookie cs-uri-query x-edge-response-result-type x-forwarded-for ssl-protocol ssl-cipher
    x-edge-result-type fle-encrypted-fields fle-status sc-content-type sc-content-len sc-range-start sc-range-end c-port
    x-edge-detailed-result-type c-country viewer-request-log-data viewer-response-log-data`.split(/\s+/);
  expect(documented.filter((field) => clickLogFields.includes(field))).toEqual(clickLogFields);
});

describe('literal lines', () => {
  const mac =
    'Mozilla/5.0%20(Macintosh;%20Intel%20Mac%20OS%20X%2010_15_7)%20AppleWebKit/537.36%20(KHTML,%20like%20Gecko)%20Chrome/108.0.0.0%20Safari/537.36';

  test('a cache hit with a query and a referrer', () => {
    const text = `1930608000.148\t192.0.2.1\t302\tGET\t/Sale?utm_source=a%2520b\tq1Zr_8w==\t${mac}\thttps://News.example:8443/a%2520b?user=7\tHit\tJP`;
    const click = parseLogLine(text, POSITION);
    expect(click).toMatchObject({
      key: 'Sale',
      time: Date.parse('2031-03-07T00:00:00.148Z'),
      requestId: 'q1Zr_8w==',
      country: 'JP',
      referrer: 'news.example',
      browser: 'Chrome',
      system: 'macOS',
      device: 'desktop',
      isBot: false,
    });
    // Stored sketches hold these hashes, so they may never change.
    expect(['Sale', '#owner#ann', '#everyone'].map((scope) => hashFor(scope, click))).toEqual([
      0xdd8ae192, 0xcea40c5c, 0x6f7ef57b,
    ]);
  });

  test('a dash is an empty field', () => {
    const text = `1930608000.000\t2001:db8::1\t301\tGET\t/a\t-\t${mac}\t-\tMiss\t-`;
    expect(parseLogLine(text, POSITION)).toMatchObject({ requestId: '', country: 'unknown', referrer: 'direct' });
    expect(parseLogLine(text.replace(mac, '-'), POSITION)).toMatchObject({ key: 'a', isBot: true });
  });

  test.each([
    `1930608000.148\t192.0.2.1\t301\tGET\t/sale\tid\t${mac}\t-\tRedirect\tJP`,
    `1930608000.148\t192.0.2.1\t200\tGET\t/app/main.js?v=1\tid\t${mac}\t-\tHit\tJP`,
    `1930608000.148\t192.0.2.1\t000\tGET\t/sale\tid\t${mac}\t-\tError\tJP`,
    '1930608000.148\t192.0.2.1\t400\t-\t-\tid\t-\t-\tError\t-',
  ])('is no click: %s', (text) => expect(parseLogLine(text, POSITION)).toBe('no click'));

  test.each([
    'not a log line',
    `1930608000.148\t192.0.2.1\t302\tGET\t/sale\tid\t${mac}\t-\tHit`,
    `1930608000.148\t192.0.2.1\t302\tGET\t/sale\tid\t${mac}\t-\tHit\tJP\tone more`,
    `-\t192.0.2.1\t302\tGET\t/sale\tid\t${mac}\t-\tHit\tJP`,
    `1930608000148000\t192.0.2.1\t302\tGET\t/sale\tid\t${mac}\t-\tHit\tJP`,
    `1930608000.148\t192.0.2.1\tGET\t302\t/sale\tid\t${mac}\t-\tHit\tJP`,
  ])('is unreadable: %s', (text) => expect(parseLogLine(text, POSITION)).toBe('unreadable'));
});

describe("a click's link", () => {
  const linkOf = (fields) => parseLogLine(line(fields), POSITION).key;

  test('is the one that the edge function logged, whatever the path', () => {
    for (const link of [id('k7m2x9qa'), id('jobs', 'brand.example'), id('é/ü.pdf')]) {
      expect(linkOf({ path: '/K7M2X9QA', logData: `${link.publicId} été 2` })).toBe(link.key);
    }
  });

  test.each([
    ['brand.example', '/jobs', id('jobs', 'brand.example')],
    ['Brand.example.:443', '/jobs?a=1', id('jobs', 'brand.example')],
    ['d111.cloudfront.net', '/jobs', id('jobs')],
    ['go.example.com', '/cafe%CC%81/menu.pdf.', id('café/menu.pdf')],
  ])('is otherwise that of %s%s', (host, path, link) => expect(linkOf({ host, path })).toBe(link.key));
});

test.each([301, 302, 307, 308])('a %i is a click', (status) => expect(read({ status }).key).toBe('sale'));

test.each([
  { method: 'HEAD' },
  { method: 'POST' },
  ...[200, 303, 304, 404, 410, 429, 503].map((status) => ({ status })),
  ...['/', '/app', '/sale+', '/sale%2B', '/sale//more', '/v1/links', '/sale%2520'].map((path) => ({ path })),
])('%j is no click', (fields) => expect(read(fields)).toBe('no click'));

test.each([
  '/sale/',
  '/sale).',
  '/sale%20',
  '/%73ale',
  '/sale?next=/other',
  '/sale%3Fa=1',
  '/sale%E3%80%82',
  '/sale。',
  '/sale%E3%80%82?off=100%',
])('%s counts for the code that the redirect saw', (path) => expect(read({ path }).key).toBe('sale'));

test.each([
  ['https://www.example.com./path?email=a@example.com', 'example.com'],
  ['https://www.google.com/', 'google.com'],
  ['HTTPS://WWW.Google.com:443', 'google.com'],
  ['https://www.com/', 'www.com'],
  ['https://www2.example.com/', 'www2.example.com'],
  ['https://news.example.com@evil.example/', 'evil.example'],
  ['http://0x7f.1/', '127.0.0.1'],
  ['https://user:secret@example.com/', 'example.com'],
  ['android-app://com.Google.android.gm/', 'com.google.android.gm'],
  ['https://bücher.example/', 'xn--bcher-kva.example'],
  ['https://[2001:db8::1]/', '[2001:db8::1]'],
  [`https://${'a'.repeat(60)}.${'b'.repeat(55)}.example/`, `…${'b'.repeat(55)}.example`],
  ['about:blank', 'unknown'],
  ['no url', 'unknown'],
  ['app://=cmd(1)/', 'unknown'],
])('the referrer %s is %s', (referrer, host) => expect(read({ referrer }).referrer).toBe(host));

test.each([
  ['sale%20default', { variant: 'default', isBot: false, planFailed: false }],
  ['sale%20%C3%A9t%C3%A9%2050%25+', { variant: 'été 50%+' }],
  ['sale%2520%25C3%25A9t%25C3%25A9%252050%2525', { variant: 'été 50%' }],
  ['sale+a+b%2B', { variant: 'a b+' }],
  ['sale%20a%0Ab', { variant: 'unknown' }],
  ['sale%20a', { variant: 'a', city: 'unknown' }],
  ['sale%20a%09S%25C3%25A3o%2520Paulo', { variant: 'a', city: 'São Paulo' }],
  ['sale%2520a%2509S%2525C3%2525A3o%252520Paulo', { variant: 'a', city: 'São Paulo' }],
  ['sale%20a%2509b%09Lyon', { variant: 'a%09b', city: 'Lyon' }],
  ['sale%20a%09S%25C3', { variant: 'a', city: 'unknown' }],
  ['sale%20a%09S%25C', { variant: 'a', city: 'unknown' }],
  ['sale%20a%09%251B%5B2J', { variant: 'a', city: 'unknown' }],
  [`sale%20a%09${'x'.repeat(101)}`, { variant: 'a', city: 'unknown' }],
  ['sale', { variant: 'default', planFailed: true }],
  ['sale.prefetch%20ios', { key: 'sale', variant: 'ios', isBot: true, planFailed: false }],
  ['sale.prefetch', { isBot: true, planFailed: true }],
  ['-', { variant: '', planFailed: false }],
])('the log data %s says %j', (data, expected) =>
  expect(parseLogLine(line().replace(/-$/, data), POSITION)).toMatchObject(expected),
);

test.each([
  ['/sale?_qr=1', true],
  ['/sale?a=1&_qr=1&b', true],
  ['/sale?a_qr=1', false],
  ['/sale?_qr=10', false],
  ['/sale?next=/x?_qr=1', false],
])('%s is a scan: %s', (path, isScan) => expect(read({ path }).isScan).toBe(isScan));

describe('visitors', () => {
  const visitor = (fields) => hashFor(read(fields).key, read(fields));

  test('differ by address, user agent, link and salt', () => {
    const others = [{ address: '192.0.2.2' }, { agent: agents.firefox.text }, { path: '/other' }].map(visitor);
    expect(new Set([visitor({}), ...others, hashFor('sale', createLineParser('pepper')(line(), POSITION))]).size).toBe(
      5,
    );
  });

  test('are one across the links of a rollup, and differ between rollups', () => {
    const hashes = (fields) => ['#owner#ann', '#owner#bob', '#everyone'].map((scope) => hashFor(scope, read(fields)));
    expect(hashes({ path: '/other' })).toEqual(hashes({}));
    expect(new Set([...hashes({}), ...hashes({ address: '192.0.2.2' }), visitor({})]).size).toBe(7);
  });

  test('are one within an IPv6 /64', () => {
    expect(visitor({ address: '2001:db8:0:1::7' })).toBe(visitor({ address: '2001:db8:0:1:a:b:c:d' }));
    expect(visitor({ address: '2001:db8:0:1::7' })).not.toBe(visitor({ address: '2001:db8:0:2::7' }));
    expect(visitor({ address: '2001:db8::1' })).toBe(visitor({ address: '2001:db8::a:b:c:d' }));
    expect(visitor({ address: '::ffff:192.0.2.1' })).not.toBe(visitor({ address: '::ffff:192.0.2.2' }));
  });
});

test('no value in any field makes the parser throw', () => {
  const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'%E0:/[]?. ') }));
  const property = fc.property(fc.nat(clickLogFields.length - 1), junk, (column, value) => {
    const result = parseLogLine(line().split('\t').with(column, value).join('\t'), POSITION);
    expect(['no click', 'unreadable'].includes(result) || Number.isSafeInteger(result.time)).toBe(true);
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});
