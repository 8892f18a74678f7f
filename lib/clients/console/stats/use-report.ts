import type { Inputs } from 'preact/hooks';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { ApiResponseError } from '../../sdk/errors.js';
import { useLoad, type Loaded } from '../loading/use-load.js';
import { SLOWEST_POLL_MS, usePolling } from '../loading/use-polling.js';
import type { Query } from '../shell/route.js';
import { addDays, countDays, parseRange, toLocalDate, toStatsRange, type Range } from './range.js';

const POLL_MS = 15_000;
const LONG_RANGE_POLL_MS = 60_000;

interface Options {
  readonly query: Query;
  /** What else than the range the report depends on. */
  readonly inputs: Inputs;
  /** It reads many links, so it is polled seldom. */
  readonly costly?: boolean;
  readonly onPoll?: () => void;
}

/** The report for the range in the address. It is kept up to date while new clicks can fall in that range. */
export function useReport<Data>(load: (range: StatsRange) => Promise<Data>, options: Options): Loaded<Data> {
  const { query, costly = false, onPoll } = options;
  const range = parseRange(query);
  // A preset's dates are not inputs. They move at midnight, and the old chart stays until the new one is there.
  const inputs = [...options.inputs, range.days ?? `${range.from}/${range.to}`, range.interval];
  const report = useLoad(() => load(toStatsRange(range)), inputs);

  const poll = () => {
    report.update();
    onPoll?.();
  };
  const intervalMs = isPermanent(report.error) ? undefined : choosePollInterval(range, costly);
  usePolling({ intervalMs, pending: report.pending, poll }, inputs);
  return report;
}

const isPermanent = (error: Error | undefined) =>
  error instanceof ApiResponseError && error.status < 500 && error.status !== 429;

function choosePollInterval(range: Range, costly: boolean): number | undefined {
  // Yesterday's clicks may still be on their way.
  if (range.to < addDays(toLocalDate(new Date()), -1)) return undefined;
  if (costly) return SLOWEST_POLL_MS;
  return countDays(range) > limits.statsHourlyDays ? LONG_RANGE_POLL_MS : POLL_MS;
}
