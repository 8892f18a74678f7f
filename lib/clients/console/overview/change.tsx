import { useEffect } from 'preact/hooks';
import type { Overview } from '../../../../lambdas/api/types.js';
import { Icon } from '../controls/icon.js';
import { formatCount, formatDays, pluralise } from '../format.js';
import { useLoad } from '../loading/use-load.js';
import { useSession } from '../session/session.js';
import type { Report } from '../stats/report.js';
import { compare, findPeriodBefore, type Comparison } from './comparison.js';

/** The change from the period before. That period is over, so it is reloaded with `refreshing` and never polled. */
export function Change({ overview, refreshing }: { overview: Overview; refreshing: boolean }) {
  const { api } = useSession();
  const { owner, tag, from, to, tz } = overview;
  const interval = overview.by_hour ? 'hour' : 'day';
  const earlier = useLoad(
    () => api.getOverview({ ...findPeriodBefore(overview), owner, tag: tag ?? undefined, tz, interval }),
    [owner, tag, from, to, interval],
    { refresh: false },
  );
  useEffect(() => {
    if (refreshing) earlier.reload();
  }, [refreshing]);

  return (
    <p class="comparison">
      {earlier.data ? <Difference report={overview} earlier={earlier.data} /> : describeWait(earlier.error)}
    </p>
  );
}

const describeWait = (error: Error | undefined) =>
  error ? `The period before could not be loaded. ${error.message}` : 'Loading the period before…';

function Difference({ report, earlier }: { report: Report; earlier: Report }) {
  const dates = formatDays(earlier.from, earlier.to);
  const firstDay = earlier.by_day.find(({ clicks }) => clicks > 0)?.date;
  if (!firstDay) return <>Nothing to compare with: no clicks are recorded for {dates}.</>;

  const comparison = compare(report, earlier, new Date());
  const { clicks, earlierClicks, part } = comparison;
  if (part?.count === 0) return <>It is too early to compare with {dates}.</>;
  const first = part && (part.count === 1 ? part.unit : pluralise(part.count, part.unit));
  return (
    <>
      <Trend {...comparison} /> {pluralise(clicks, 'click')} against {formatCount(earlierClicks)} in the period before (
      {dates}).
      {first && ` Today is not over, so this compares the first ${first} of each.`}
      {/* Figures start with the deployment and end with retention, and the API tells of neither. */}
      {firstDay > earlier.from && ` Nothing is recorded in that period before ${formatDays(firstDay, firstDay)}.`}
    </>
  );
}

function Trend({ clicks, earlierClicks }: Comparison) {
  if (clicks === earlierClicks) return <span class="badge">No change</span>;
  const rose = clicks > earlierClicks;
  const ratio = Math.abs(clicks - earlierClicks) / earlierClicks;
  const digits = ratio < 0.01 ? { maximumSignificantDigits: 1 } : {};
  return (
    <span class={rose ? 'badge active' : 'badge expired'}>
      <Icon name={rose ? 'up' : 'down'} />
      {rose ? 'Up' : 'Down'}
      {earlierClicks > 0 && ` ${ratio.toLocaleString(undefined, { style: 'percent', ...digits })}`}
    </span>
  );
}
