import type { Figures } from '../../../../lambdas/contract/stats-report.js';
import { describeChange } from '../../sdk/stats-words.js';
import { Icon } from '../controls/icon.js';
import { formatCount, formatDays, formatTime } from '../format.js';

/** The change from the period before. The service says how much of that period to count. */
export function Comparison({ report }: { report: Figures }) {
  const { previous, total_clicks } = report;
  if (!previous || total_clicks + previous.comparable_clicks === 0) return null;
  const dates = formatDays(previous.from, previous.to);
  const change = describeChange(report, formatCount);
  if (!change)
    return <p class="muted small comparison">Not compared with {dates}, because some clicks are not on record.</p>;

  const rise = total_clicks - previous.comparable_clicks;
  const until = previous.comparable_until;
  return (
    <p class="muted small comparison">
      <span class={rise === 0 ? 'badge' : rise > 0 ? 'badge active' : 'badge expired'}>
        {rise !== 0 && <Icon name={rise > 0 ? 'up' : 'down'} />}
        {change}
      </span>{' '}
      in the period before ({dates}).
      {until && ` This period is not over, so the earlier one counts only until ${formatTime(until)}.`}
    </p>
  );
}
