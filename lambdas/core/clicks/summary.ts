import { topNames, type Dimension } from './breakdown.js';
import { dayStart, QUARTER_MS, sum, sumClicks, type DayItem } from './day-item.js';
import type { Range } from './range.js';
import { Sketch } from './sketch.js';

export type StatsSummary = ReturnType<typeof summariseClicks>;

/** @param items Every item of the UTC days that the range touches. */
export function summariseClicks(items: readonly DayItem[], range: Range) {
  const { from, to, tz, start, end, days, hours } = range;
  const clicks = timeline(items, 'clicks');
  const total = sum(items.map(sumClicks));
  const visitors = items.reduce((sketch, item) => sketch.merge(item.visitors), new Sketch()).estimate();
  const top = (dimension: Dimension) =>
    topNames(
      items.map((item) => item[dimension]),
      total,
    );

  return {
    from,
    to,
    tz,
    total_clicks: clicks(start, end),
    bot_clicks: timeline(items, 'bots')(start, end),
    unique_visitors: Math.min(visitors, total),
    breakdown_total: total,
    by_day: days.map((day, index) => ({ date: day.date, clicks: clicks(day.start, days[index + 1]?.start ?? end) })),
    by_hour: hours?.map((hour, index) => ({
      hour: new Date(hour).toISOString(),
      clicks: clicks(hour, hours[index + 1] ?? end),
    })),
    top_countries: top('countries').map(([country, clicks]) => ({ country, clicks })),
    top_referrers: top('referrers').map(([referrer, clicks]) => ({ referrer, clicks })),
    top_browsers: top('browsers').map(([browser, clicks]) => ({ browser, clicks })),
    top_systems: top('systems').map(([system, clicks]) => ({ system, clicks })),
    top_devices: top('devices').map(([device, clicks]) => ({ device, clicks })),
  };
}

/** Returns a function that sums the quarter hours which begin at or after `start` and before `end`. */
function timeline(items: readonly DayItem[], kind: 'clicks' | 'bots'): (start: number, end: number) => number {
  const counts = new Map<number, number>();
  for (const item of items) {
    const first = dayStart(item) / QUARTER_MS;
    for (const [offset, count] of Object.entries(item[kind])) {
      const quarter = first + Number(offset);
      counts.set(quarter, (counts.get(quarter) ?? 0) + count);
    }
  }
  return (start, end) => {
    let total = 0;
    for (let quarter = Math.ceil(start / QUARTER_MS); quarter * QUARTER_MS < end; quarter++) {
      total += counts.get(quarter) ?? 0;
    }
    return total;
  };
}
