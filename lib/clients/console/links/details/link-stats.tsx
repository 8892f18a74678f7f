import { useQuery } from '@tanstack/preact-query';
import type { Link } from '../../../../../lambdas/api/types.js';
import { DAY_MS } from '../../../../../lambdas/contract/time.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { formatDate, pluralise } from '../../format.js';
import { useSession } from '../../session/session.js';
import { linkHref, type Query } from '../../shell/route.js';
import { Breakdowns } from '../../stats/breakdowns.js';
import { addDays, DEFAULT_DAYS, toLocalDate, type Days } from '../../stats/range.js';
import { ReportPanel } from '../../stats/report-panel.js';
import { reportQuery } from '../../stats/report-query.js';

export function LinkStats({ link, query }: { link: Link; query: Query }) {
  const { api } = useSession();
  const { id, clicks_imported: imported } = link;
  const report = useQuery(reportQuery({ subject: ['link', id], query, load: (range) => api.getStats(id, range) }));
  return (
    <>
      <ReportPanel
        query={query}
        report={report}
        csv={{ name: `clicks-${describeLinkId(id)}`, load: (range) => api.getStatsCsv(id, range) }}
        note={
          imported > 0 && (
            <p class="notice">
              The all-time count includes {pluralise(imported, 'imported click')}. Imported clicks have no dates, so
              they are in no period.
            </p>
          )
        }
        whyEmpty={report.data && <WhyNoClicks link={link} period={report.data} />}
      />
      {report.data && <Breakdowns stats={report.data} />}
    </>
  );
}

const ON_THE_WAY = 'A new click takes up to a minute or so to show.';
const RETENTION = 'Daily figures are kept for a limited time, and the all-time count for good.';

/** Says where a link's all-time clicks are, when `period` has none of them. */
function WhyNoClicks({ link, period }: { link: Link; period: Days }) {
  const { id, clicks, clicks_imported, last_clicked_at: last } = link;
  if (clicks <= clicks_imported) return ON_THE_WAY;
  if (!last) return `This link’s clicks are outside this period, or too old. ${RETENTION}`;

  const lastDay = toLocalDate(new Date(last));
  if (lastDay >= period.from && lastDay <= period.to) {
    // The link's count can be a moment ahead of its stats.
    if (Date.now() - Date.parse(last) < DAY_MS) return ON_THE_WAY;
    return `The last click was on ${formatDate(last)}, but that day’s figures have expired. ${RETENTION}`;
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
