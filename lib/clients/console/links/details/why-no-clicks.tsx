import type { Link } from '../../../../../lambdas/api/types.js';
import { DAY_MS } from '../../../../../lambdas/contract/time.js';
import { formatDate } from '../../format.js';
import { linkHref } from '../../shell/route.js';
import { addDays, DEFAULT_DAYS, toLocalDate, type Days } from '../../stats/range.js';

const ON_THE_WAY = 'A new click takes up to a minute or so to show.';
const RETENTION = 'Daily figures are kept for a limited time, and the all-time count for good.';

/** Says where a link's all-time clicks are, when `period` has none of them. */
export function WhyNoClicks({ link, period }: { link: Link; period: Days }) {
  const { id, clicks, clicks_imported, last_clicked_at: last } = link;
  if (clicks <= clicks_imported) return <>{ON_THE_WAY}</>;
  if (!last) return <>This link’s clicks are outside this period, or too old. {RETENTION}</>;

  const lastDay = toLocalDate(new Date(last));
  if (lastDay >= period.from && lastDay <= period.to) {
    // The link's count can be a moment ahead of its stats.
    if (Date.now() - Date.parse(last) < DAY_MS) return <>{ON_THE_WAY}</>;
    return (
      <>
        The last click was on {formatDate(last)}, but that day’s figures have expired. {RETENTION}
      </>
    );
  }
  return (
    <>
      The last click was on {formatDate(last)}, {lastDay < period.from ? 'before' : 'after'} this period.{' '}
      {lastDay > period.to && `${RETENTION} `}
      <a href={linkHref(id, { from: addDays(lastDay, 1 - DEFAULT_DAYS), to: lastDay })}>
        Show the {DEFAULT_DAYS} days up to then
      </a>
    </>
  );
}
