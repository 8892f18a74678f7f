import { hashKey, queryOptions } from '@tanstack/preact-query';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { choosePollWait, POLL_MS, SLOWEST_POLL_MS } from '../loading/polling.js';
import type { Query } from '../shell/route.js';
import { hasFilters, toClickFilters, type Filters } from './filters.js';
import { addDays } from './periods.js';
import { countDays, isComplete, parseRange, toLocalDate, toStatsRange } from './range.js';
import type { ReportSource } from './source.js';

/** For a long period, and for filters, which read every click of the period. */
const SLOW_POLL_MS = 60_000;

/** The report for the period in the address. It is kept up to date while new clicks can fall in that period. */
export function reportQuery<Report extends StatsReport>(source: ReportSource<Report>, query: Query, filters: Filters) {
  const range = parseRange(query);
  // Yesterday's clicks may still be on their way.
  const isOver = range.to < addDays(toLocalDate(new Date()), -1);
  const isSlow = countDays(range) > limits.statsHourlyDays || hasFilters(filters);
  const shortestWait = source.costly ? SLOWEST_POLL_MS : isSlow ? SLOW_POLL_MS : POLL_MS;
  // A preset's dates are not in the key. They move at midnight, and the old chart stays until the new one is there.
  const period = [range.preset ?? [range.from, range.to], range.interval];
  const unfiltered = ['report', source.paused ? null : source.subject, period];
  return queryOptions({
    queryKey: [...unfiltered, filters],
    queryFn: () => source.load({ ...toStatsRange(parseRange(query)), ...toClickFilters(filters), compare: 'true' }),
    enabled: isComplete(range) && !source.paused,
    refetchInterval: (polled) => !isOver && choosePollWait(polled, shortestWait),
    // While a filter loads, the page keeps its height and the row that was pressed keeps the focus.
    placeholderData: (shown, earlier) =>
      earlier && hashKey(earlier.queryKey.slice(0, -1)) === hashKey(unfiltered) ? shown : undefined,
  });
}
