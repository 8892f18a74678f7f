import { expect, test } from '@jest/globals';
import { decodeText } from '../../../../lib/clients/sdk/decode-text.js';
import { describeChanges } from '../../../../lib/clients/sdk/field-words.js';
import { findLookalikes } from '../../../../lib/clients/sdk/owners.js';
import { describeUnusedUrl } from '../../../../lib/clients/sdk/unused-url.js';

test.each([
  'Field Sales',
  'fieldsales',
  'field-sales',
  'field_sales',
  'fiéld  sales',
  'field\u200b sales',
  'ｆield sales',
])('the owner %j looks like "field sales"', (name) =>
  expect(findLookalikes(name, ['field sales', 'field sales 2', name])).toEqual(['field sales']),
);

test('a new URL is unused only if the link has a split', () => {
  const split = [{ name: 'a', url: 'https://a.example/', weight: 1 }];
  expect(describeUnusedUrl({ url: 'https://b.example/' }, { split })).toContain('has a split');
  expect(describeUnusedUrl({}, { split })).toBeUndefined();
  expect(describeUnusedUrl({ url: 'https://b.example/' }, { split: [] })).toBeUndefined();
});

test('a byte-order mark names the encoding, and bytes that are not valid are refused', () => {
  const marked = (encoding) => Buffer.from('\ufeffCafé', encoding);
  for (const bytes of [Buffer.from('Café'), marked('utf8'), marked('utf16le'), marked('utf16le').swap16()]) {
    expect(decodeText(bytes)).toBe('Café');
  }
  expect(() => decodeText(Buffer.from('Café', 'latin1'))).toThrow('not UTF-8 text. Save it as UTF-8.');
});

test('rules and variants are listed by the URLs that changed, unless anything else in them changed too', () => {
  const [old, now] = ['https://old.example/', 'https://new.example/'];
  const kept = { name: 'fr', if: { countries: ['FR'] }, url: old };
  const rules = {
    from: [kept, { name: 'app', if: { systems: ['ios'], countries: ['DE'] }, url: old }],
    to: [kept, { url: now, if: { countries: ['DE'], systems: ['ios'] }, name: 'app' }],
  };
  const split = { from: [{ name: 'a', weight: 1, url: old }], to: [{ name: 'a', weight: 1, url: now }] };
  expect(describeChanges({ rules, split })).toEqual([`rule "app": ${old} → ${now}`, `variant "a": ${old} → ${now}`]);
  expect(describeChanges({ rules: { from: [kept], to: [{ ...kept, if: { countries: ['BE'] }, url: now }] } })).toEqual([
    `rules: [fr (countries FR) → ${old}] → [fr (countries BE) → ${now}]`,
  ]);
  expect(describeChanges({ rules: { from: null, to: [kept] } })).toEqual([
    `rules: none → [fr (countries FR) → ${old}]`,
  ]);
});
