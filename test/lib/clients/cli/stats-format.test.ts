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

test('a share of exactly 28.5% is rounded up, as in the console', () => {
  const top_links = [{ id: 'a', clicks: 171, title: null }];
  expect(formatTopLinks('a', { total_clicks: 600, bot_clicks: 0, top_links }).at(-1)).toMatch(/171 +29%/);
});

const week = { from: '2031-03-03', to: '2031-03-09', tz: 'Europe/Berlin', total_clicks: 105, bot_clicks: 0 };
const before = { from: '2031-02-24', to: '2031-03-02', total_clicks: 14, comparable_clicks: 10 };

test('a period that is not over is compared with as much of the one before', () => {
  const previous = { ...before, comparable_until: '2031-02-26T11:00:00.000Z' };
  expect(formatTopLinks('a', { ...week, previous })).toContain(
    'Up 950% from 10 clicks in 2031-02-24 to 2031-02-26 12:00',
  );
});

test('an incomplete report says from when it is complete, and shows no change', () => {
  const lines = formatTopLinks('a', { ...week, previous: before, complete_from: '2031-03-05T00:00:00.000Z' });
  expect(lines.join('\n')).toMatch(/Not compared .*\nComplete only from 2031-03-05 01:00 \(Europe\/Berlin\)/);
});

test('a top link says why it cannot be opened, and how many clicks it may lack', () => {
  const top_links = [{ id: 'a', clicks: 100, title: null, state: 'handed_over', max_uncounted_clicks: 3 }];
  expect(formatTopLinks('a', { ...week, top_links }).join('\n')).toContain('a (handed over, up to 3 more)');
});
