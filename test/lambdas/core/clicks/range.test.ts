import { expect, test } from '@jest/globals';
import { parseRange } from '../../../../lambdas/core/clicks/range.js';

const now = Date.parse('2031-03-30T20:00:00Z');

test.each([
  [{}, { from: '2031-03-01', to: '2031-03-30', tz: 'UTC' }],
  [{ tz: '' }, { tz: 'UTC' }],
  [{ tz: 'asia/tokyo' }, { from: '2031-03-02', to: '2031-03-31', tz: 'Asia/Tokyo' }],
  [{ tz: 'Asia/Kolkata' }, { tz: 'Asia/Kolkata' }],
  [{ to: '2031-01-30' }, { from: '2031-01-01' }],
  [{ from: '2030-02-24' }, { to: '2031-03-30' }],
  [{ from: '2031-02-28', interval: 'hour' }, { to: '2031-03-30' }],
])('%j is %j', (query, range) => expect(parseRange(query, now)).toMatchObject(range));

test.each([
  [{ tz: 'Mars/Olympus' }, 'not an IANA time zone'],
  [{ tz: '+01:00' }, 'not an IANA time zone'],
  [{ tz: 'local' }, 'not an IANA time zone'],
  [{ tz: 'constructor' }, 'not an IANA time zone'],
  [{ from: '2031-03-02', to: '2031-03-01' }, 'is after to'],
  [{ from: '2031-04-01' }, 'today in UTC'],
  [{ from: '2030-02-23' }, 'is 401 days'],
  [{ from: '2031-02-27', interval: 'hour' }, 'at most 31 with interval=hour'],
  [{ from: '9999-12-31', to: '9999-12-31' }, 'years'],
  [{ to: '0000-01-01' }, 'years'],
])('%j is refused', (query, cause) => {
  expect(() => parseRange(query, now)).toThrow(
    expect.objectContaining({ code: 'invalid_request', message: expect.stringContaining(cause) }),
  );
});

test.each([
  [{ tz: 'Mars' }, { path: ['tz'], code: 'invalid', message: expect.stringMatching(/^The time zone is not/) }],
  [{ from: '2031-04-01' }, { path: ['from'], code: 'too_late', message: 'The period must start before it ends.' }],
  [
    { from: '2031-02-27', interval: 'hour' },
    { path: ['from'], code: 'too_long', maximum: 31 },
  ],
  [{ to: '0000-01-01' }, { path: ['to'], code: 'too_early' }],
])('%j has the issue %j', (query, issue) => {
  const details = { issues: [expect.objectContaining(issue)] };
  expect(() => parseRange(query, now)).toThrow(expect.objectContaining({ extras: { details } }));
});

test.each([
  ['Europe/Paris', '2026-03-29', '2026-03-28T23:00Z', 23, 23],
  ['Europe/Paris', '2026-10-25', '2026-10-24T22:00Z', 25, 25],
  ['Asia/Kathmandu', '2026-06-01', '2026-05-31T18:15Z', 24, 24],
  ['Australia/Lord_Howe', '2026-04-05', '2026-04-04T13:00Z', 24.5, 25],
  ['Australia/Lord_Howe', '2026-10-04', '2026-10-03T13:30Z', 23.5, 24],
  // Midnight is skipped on the first of these days, and comes twice on the second.
  ['America/Havana', '2025-03-09', '2025-03-09T05:00Z', 23, 23],
  ['America/Havana', '2025-11-02', '2025-11-02T04:00Z', 25, 25],
  ['Pacific/Apia', '2011-12-30', '2011-12-30T10:00Z', 0, 0],
])('in %s, %s starts at %s and lasts %d hours', (tz, date, start, length, buckets) => {
  const range = parseRange({ from: date, to: date, tz, interval: 'hour' }, now);
  expect([range.start, (range.end - range.start) / 3_600_000]).toEqual([Date.parse(start), length]);
  expect(range.hours).toHaveLength(buckets);
});
