import { afterEach, expect, jest, test } from '@jest/globals';
import { formatReport, formatTopLinks } from '../../../../lib/clients/cli/stats/format.js';
import { joinPeriod, limitToLast, parsePeriod } from '../../../../lib/clients/cli/stats/period.js';

afterEach(() => jest.useRealTimers());

test.each(['7d', '7', ' 7D ', '7 days', '7-day', '1w', '1 week', 'week'])('%j is seven days', (text) => {
  expect(parsePeriod(text)).toBe(7);
});

test.each(['', '-', '-7', '0', '401', '58w', '1.5w', '3m', '24h', '7dd'])('%j is no period', (text) => {
  expect(() => parsePeriod(text)).toThrow(/days/);
});

test('an unquoted unit joins its number, and a link does not', () => {
  expect(joinPeriod(['stats', '--last', '2', 'weeks', 'sale'])).toEqual(['stats', '--last', '2 weeks', 'sale']);
  expect(joinPeriod(['stats', '--last', '2', 'sale'])).toEqual(['stats', '--last', '2', 'sale']);
});

test.each([
  [{}, '2031-03-25', '2031-03-31'],
  [{ tz: 'Europe/Berlin' }, '2031-03-26', '2031-04-01'],
  [{ to: '2031-01-03' }, '2030-12-28', '2031-01-03'],
])('late on 31 March in UTC, the last seven days of %j are %s to %s', (range, from, to) => {
  jest.useFakeTimers({ now: Date.parse('2031-03-31T22:30:00Z') });
  expect(limitToLast(7, range)).toEqual({ ...range, from, to });
});

test('whole UTC days are mentioned only where they add clicks, even to a range with none', () => {
  const format = (breakdown_total) => formatReport('a', { total_clicks: 0, bot_clicks: 0, breakdown_total }).join('\n');
  expect(format(39)).toMatch(/whole UTC day.*39 clicks/);
  expect(format(0)).not.toContain('UTC day');
});

test('the top links have a column of external ids if any has one', () => {
  const top_links = [{ id: 'a', clicks: 1, title: null, external_id: 'sms-7' }];
  expect(formatTopLinks('a', { total_clicks: 1, bot_clicks: 0, top_links }).slice(-2)).toEqual([
    'LINK  CLICKS  SHARE  EXTERNAL ID  TITLE',
    'a          1  100%   sms-7        -',
  ]);
});
