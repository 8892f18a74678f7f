import type { Link } from '../../../../../lambdas/api/types.js';
import { pluralise } from '../../format.js';
import { useSession } from '../../session/session.js';
import type { Query } from '../../shell/route.js';
import { Breakdowns } from '../../stats/breakdowns.js';
import { StatsPanel } from '../../stats/stats-panel.js';
import { useReport } from '../../stats/use-report.js';
import { nameLink } from '../name.js';
import { WhyNoClicks } from './why-no-clicks.js';

interface Props {
  readonly link: Link;
  readonly query: Query;
  readonly onRefresh: () => void;
  readonly onPoll: () => void;
}

export function LinkStats({ link, query, onRefresh, onPoll }: Props) {
  const { api } = useSession();
  const { id, clicks_imported: imported } = link;
  const report = useReport((range) => api.getStats(id, range), { query, inputs: [id], onPoll });
  const refresh = () => {
    report.reload();
    onRefresh();
  };
  return (
    <>
      <StatsPanel
        query={query}
        report={report}
        csv={{ name: `clicks-${nameLink(id)}`, load: (range) => api.getStatsCsv(id, range) }}
        onRefresh={refresh}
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
