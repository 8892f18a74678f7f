import { HOUR_MS } from '../../../../lambdas/contract/time.js';
import { addDays, countDays, toLocalDate, type Days } from '../stats/range.js';
import type { Report } from '../stats/report.js';

export interface Comparison {
  readonly clicks: number;
  readonly earlierClicks: number;
  /** While the period is not over, how many of its hours or days are. Only that many of each period are compared. */
  readonly part?: { readonly count: number; readonly unit: 'hour' | 'day' };
}

/** As many days, ending the day before. */
export const findPeriodBefore = (period: Days): Days => ({
  from: addDays(period.from, -countDays(period)),
  to: addDays(period.from, -1),
});

const sumFirst = ({ by_hour, by_day }: Report, count: number) =>
  (by_hour ?? by_day).slice(0, count).reduce((sum, { clicks }) => sum + clicks, 0);

/** Compares like with like: half of today against a whole day would nearly always look like a fall. */
export function compare(report: Report, earlier: Report, now: Date): Comparison {
  const today = toLocalDate(now);
  if (report.to < today) return { clicks: report.total_clicks, earlierClicks: earlier.total_clicks };
  const { length: count } =
    report.by_hour?.filter(({ hour }) => Date.parse(hour) + HOUR_MS <= now.getTime()) ??
    report.by_day.filter(({ date }) => date < today);
  return {
    clicks: sumFirst(report, count),
    earlierClicks: sumFirst(earlier, count),
    part: { count, unit: report.by_hour ? 'hour' : 'day' },
  };
}
