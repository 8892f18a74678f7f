import { expect, test } from '@jest/globals';
import { decodeText } from '../../../../lib/clients/sdk/decode-text.js';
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
