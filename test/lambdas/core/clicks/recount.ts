import { expect } from '@jest/globals';

const QUARTER = 900_000;

function counts(values) {
  const found = new Map();
  for (const value of values) found.set(value, (found.get(value) ?? 0) + 1);
  return found;
}

const listed = (rows, name) => new Map(rows.filter((row) => row.clicks).map((row) => [row[name], row.clicks]));

/** Compares a report with a plain count of the clicks whose date in the report's zone is in its range. */
export function expectRecount(report, clicks) {
  const { from, to, tz } = report;
  const calendar = new Intl.DateTimeFormat('sv', { timeZone: tz });
  const dates = new Map(
    [...new Set(clicks.map(({ time }) => time - (time % QUARTER)))].map((time) => [time, calendar.format(time)]),
  );
  const dateOf = ({ time }) => dates.get(time - (time % QUARTER));
  const inRange = clicks.filter((click) => dateOf(click) >= from && dateOf(click) <= to);
  const people = inRange.filter(({ agent }) => agent.is !== 'bot');
  const visitors = new Set(people.map(({ address, agent }) => address + agent.text)).size;

  expect(report).toMatchObject({
    total_clicks: people.length,
    breakdown_total: people.length,
    bot_clicks: inRange.length - people.length,
    qr_clicks: people.filter(({ qr }) => qr).length,
    unique_visitors: report.unique_visitors === null ? null : visitors,
  });
  expect(listed(report.by_day, 'date')).toEqual(counts(people.map(dateOf)));
  if (report.by_hour) {
    const hourOf = ({ time }) => report.by_hour.findLast(({ hour }) => Date.parse(hour) <= time).hour;
    expect(listed(report.by_hour, 'hour')).toEqual(counts(people.map(hourOf)));
  }
  expect(listed(report.top_countries, 'country')).toEqual(counts(people.map(({ country }) => country)));
  expect(listed(report.top_referrers, 'referrer')).toEqual(counts(people.map(({ host }) => host)));
  expect(listed(report.top_variants, 'variant')).toEqual(counts(people.map(({ variant }) => variant)));
  for (const name of ['browser', 'system', 'device']) {
    expect(listed(report[`top_${name}s`], name)).toEqual(counts(people.map(({ agent }) => agent.is[name])));
  }
  if (report.links) expect(listed(report.links, 'name')).toEqual(counts(people.map(({ code }) => code)));
}
