import type { Link } from '../../../../../lambdas/api/types.js';
import { DAY_MS } from '../../../../../lambdas/contract/time.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { LinkConversions } from '../../conversions/link-conversions.js';
import { formatDate, pluralise } from '../../format.js';
import { useSession } from '../../session/session.js';
import { ShareButton } from '../../sharing/share-button.js';
import { linkHref, type Query } from '../../shell/route.js';
import { addDays, DEFAULT_DAYS, type Days } from '../../stats/periods.js';
import { toLocalDate } from '../../stats/range.js';
import { ReportView } from '../../stats/report-view.js';

export function LinkStats({ link, query }: { link: Link; query: Query }) {
  const { api } = useSession();
  const { id, clicks_imported: imported } = link;
  return (
    <ReportView
      query={query}
      source={{
        subject: ['link', id],
        fileName: `clicks-${describeLinkId(id)}`,
        load: (question) => api.getStats(id, question),
        clicks: { api, of: { link: id } },
      }}
      actions={<ShareButton link={id} />}
      note={
        imported > 0 && (
          <p class="notice">
            The all-time count includes {pluralise(imported, 'imported click')}. Imported clicks have no dates, so they
            are in no period.
          </p>
        )
      }
      whyEmpty={(period) => <WhyNoClicks link={link} period={period} />}
    >
      {(stats) => <LinkConversions link={link} stats={stats} />}
    </ReportView>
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
