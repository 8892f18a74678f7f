import { expect, test } from '@jest/globals';
import { parseAddress } from '../../../lambdas/contract/address.js';

test.each([
  ...[',', '.', ';', ':', '!', ').', '",', ' ,', '…', '。'].map((end) => [`www.example.com${end}`, 'www.example.com/']),
  ...['<>', '()', '[]', '""', "''", '“”', '„“', '«»', '``'].map(([open, close]) => [
    `${open}https://example.com/a${close}`,
    'example.com/a',
  ]),
  ['https://example.com:8443,', 'example.com:8443/'],
  ['("example.com/a_(b)").', 'example.com/a_(b)'],
  ['[2001:db8::1]', '[2001:db8::1]/'],
  ['example.com/a,b,', 'example.com/a,b,'],
  ['example.com/a_(b)', 'example.com/a_(b)'],
  ['example.com/annual report.pdf', 'example.com/annual%20report.pdf'],
  ['https://example.com/intro to node.js/1', 'example.com/intro%20to%20node.js/1'],
  ['example.com/?q=visit example.org', 'example.com/?q=visit%20example.org'],
  ['example.com/?u=https://a.example,https://b.example', 'example.com/?u=https://a.example,https://b.example'],
  ['my_host.example.com', 'my_host.example.com/'],
])('%j is read as https://%s', (typed, rest) => expect(parseAddress(typed)).toEqual({ href: `https://${rest}` }));

test.each([
  ...[' ', ', ', ',', '\n', '\r\n', '\t', ' and '].map((gap) => `https://a.example/x${gap}https://b.example/y`),
  'https://a.example/?x=1 https://b.example/',
  '<https://a.example/x> <https://b.example/y>',
  'https://a.example/x www.b.example',
  'https://a.example/x example.org/y',
  'a.example b.example',
  'a.example/x b.example/y',
])('%j is more than one address', (typed) => expect(parseAddress(typed).fault).toContain('more than one address'));

test.each([
  ['www.example.com,/page', ','],
  ['a.example,b.example', ','],
  ['(www.example.com', '('],
  ['https://www..example.com', '..'],
])('the host of %j has a stray %j', (typed, sign) => expect(parseAddress(typed).fault).toContain(`stray "${sign}"`));

test('an address with another scheme keeps its punctuation, and may quote a URL', () => {
  expect(parseAddress('sms:+15550100?body=See https://a.example!')).toEqual({
    href: 'sms:+15550100?body=See%20https://a.example!',
  });
});
