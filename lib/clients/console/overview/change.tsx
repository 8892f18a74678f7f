import { useQuery } from '@tanstack/preact-query';
import type { Overview } from '../../../../lambdas/api/types.js';
import { loadOverview } from '../../sdk/overview.js';
import { describeError } from '../api/error-text.js';
import { Icon } from '../controls/icon.js';
import { formatCount, formatDays, pluralise } from '../format.js';
import { useSession } from '../session/session.js';
import type { Report } from '../stats/report.js';
import { compare, findPeriodBefore, type Comparison } from './comparison.js';

/** The change from the period before. That period is over, so it is never polled. */
export function Change({ overview }: { overview: Overview }) {
  const { api } = useSession();
  const { owner, tag, tz } = overview;
  const interval = overview.by_hour ? 'hour' : 'day';
  const filter = { ...findPeriodBefore(overview), owner, tag: tag ?? undefined, tz, interval } as const;
  const earlier = useQuery({ queryKey: ['report', 'before', filter], queryFn: () => loadOverview(api, filter) });

  return (
    <p class="muted small comparison">
      {earlier.data ? <Difference report={overview} earlier={earlier.data} /> : describeWait(earlier.error)}
    </p>
  );
}

const describeWait = (error: Error | null) =>
  error ? `The period before could not be loaded. ${describeError(error)}` : 'Loading the period before…';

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
