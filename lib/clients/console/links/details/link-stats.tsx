import { useQuery } from '@tanstack/preact-query';
import type { Link } from '../../../../../lambdas/api/types.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { pluralise } from '../../format.js';
import { useSession } from '../../session/session.js';
import type { Query } from '../../shell/route.js';
import { Breakdowns } from '../../stats/breakdowns.js';
import { ReportPanel } from '../../stats/report-panel.js';
import { reportQuery } from '../../stats/report-query.js';
import { WhyNoClicks } from './why-no-clicks.js';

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
