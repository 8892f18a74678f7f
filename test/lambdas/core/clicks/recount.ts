import { hash } from 'node:crypto';
import { expect } from '@jest/globals';

const QUARTER = 900_000;

function counts(values) {
  const found = new Map();
  for (const value of values) found.set(value, (found.get(value) ?? 0) + 1);
  return found;
}

const listed = (rows, name) => new Map(rows.filter((row) => row.clicks).map((row) => [row[name], row.clicks]));

const toNames = ({ agent, host, country, city = 'unknown', variant, qr = false }) => ({
  ...(agent.is === 'bot' ? { browser: 'unknown', system: 'unknown', device: 'unknown' } : agent.is),
  ...{ referrer: host, country, city, variant, qr: String(qr) },
});

/** The clicks that match the filters and whose date in the zone is in the range, and a function that gives that date. */
function select({ from, to, tz }, clicks, filters = {}) {
  const calendar = new Intl.DateTimeFormat('sv', { timeZone: tz });
  const dates = new Map(
    [...new Set(clicks.map(({ time }) => time - (time % QUARTER)))].map((time) => [time, calendar.format(time)]),
  );
  const dateOf = ({ time }) => dates.get(time - (time % QUARTER));
  const matches = (click) => Object.entries(filters).every(([name, values]) => values.includes(toNames(click)[name]));
  return { dateOf, inRange: clicks.filter((click) => dateOf(click) >= from && dateOf(click) <= to && matches(click)) };
}

/** Compares a list with the clicks that were sent, each of which has the `id` of its request. */
export function expectList(list, clicks, filters) {
  const sent = select(list, clicks, filters)
    .inRange.filter(({ agent }) => agent.is !== 'bot')
    .map((click) => {
      const { qr, ...names } = toNames(click);
      const id = hash('sha256', JSON.stringify([click.id]), 'base64url').slice(0, 22);
      return { id, time: click.time, key: click.code, owner: click.owner, names, isScan: qr === 'true' };
    });
  expect(list.clicks).toEqual(sent.sort((a, b) => b.time - a.time || (a.id < b.id ? 1 : -1)));
}

/** Compares a report with a plain count. */
export function expectRecount(report, clicks, filters) {
  const { dateOf, inRange } = select(report, clicks, filters);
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
  expect(new Map(report.top_cities.map(({ city, country, clicks }) => [`${city} ${country}`, clicks]))).toEqual(
    counts(people.map(({ city, country }) => (city ? `${city} ${country}` : 'unknown null'))),
  );
  for (const name of ['browser', 'system', 'device']) {
    expect(listed(report[`top_${name}s`], name)).toEqual(counts(people.map(({ agent }) => agent.is[name])));
  }
  if (report.links) expect(listed(report.links, 'name')).toEqual(counts(people.map(({ code }) => code)));
}
