import { queryOptions, type QueryKey } from '@tanstack/preact-query';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { choosePollWait, POLL_MS, SLOWEST_POLL_MS } from '../loading/polling.js';
import type { Query } from '../shell/route.js';
import { addDays, countDays, isComplete, parseRange, toLocalDate, toStatsRange } from './range.js';

const LONG_RANGE_POLL_MS = 60_000;

interface Options<Data> {
  /** What the report is about, such as a link's id. */
  readonly subject: QueryKey;
  /** The page's address, which holds the period. */
  readonly query: Query;
  readonly load: (range: StatsRange) => Promise<Data>;
  /** It reads many links, so it is polled seldom. */
  readonly costly?: boolean;
}

/** The report for the period in the address. It is kept up to date while new clicks can fall in that period. */
export function reportQuery<Data>({ subject, query, load, costly }: Options<Data>) {
  const range = parseRange(query);
  // Yesterday's clicks may still be on their way.
  const isOver = range.to < addDays(toLocalDate(new Date()), -1);
  const isLong = countDays(range) > limits.statsHourlyDays;
  const shortestWait = costly ? SLOWEST_POLL_MS : isLong ? LONG_RANGE_POLL_MS : POLL_MS;
  return queryOptions({
    // A preset's dates are not in the key. They move at midnight, and the old chart stays until the new one is there.
    queryKey: ['report', ...subject, range.days ?? [range.from, range.to], range.interval],
    queryFn: () => load(toStatsRange(parseRange(query))),
    enabled: isComplete(range),
    refetchInterval: (polled) => !isOver && choosePollWait(polled, shortestWait),
  });
}
