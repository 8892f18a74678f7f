import { can } from '../../../../lambdas/contract/permissions.js';
import { readFilter } from '../links/list/address-filter.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { href, type Query } from '../shell/route.js';
import { Breakdowns } from '../stats/breakdowns.js';
import { StatsPanel } from '../stats/stats-panel.js';
import { useReport } from '../stats/use-report.js';
import { Change } from './change.js';
import { ScopeForm } from './scope-form.js';
import { TopLinks } from './top-links.js';

export function OverviewPage({ query }: { query: Query }) {
  const { api, me } = useSession();
  const scope = { owner: can(me, 'read') ? readFilter(query.owner) : undefined, tag: readFilter(query.tag) };
  const { owner = '', tag = '' } = scope;
  const report = useReport((range) => api.getOverview({ ...range, ...scope }), {
    query,
    inputs: [owner, tag],
    costly: tag !== '',
  });
  const overview = report.data;
  const csvName = ['clicks', owner === '*' ? 'everyone' : owner || me.owner, tag].filter(Boolean).join('-');

  return (
    <>
      <PageHead title="Overview" lead="Clicks across links, and which links did best." />
      <ScopeForm owner={owner} tag={tag} />
      <StatsPanel
        query={query}
        report={report}
        csv={{ name: csvName, load: (range) => api.getOverviewCsv({ ...range, ...scope }) }}
        onRefresh={report.reload}
        note={overview && <Change overview={overview} refreshing={report.loading} />}
        whyEmpty={<WhyEmpty owner={owner} tag={tag} />}
      />
      {overview && <TopLinks overview={overview} query={query} />}
      {overview && <Breakdowns stats={overview} />}
    </>
  );
}

function WhyEmpty({ owner, tag }: { owner: string; tag: string }) {
  const list = href(owner ? '/everyone' : '/', { owner: owner === '*' ? undefined : owner, tag });
  return tag ? (
    <>
      None are recorded for the links that have the tag <bdi class="strong">{tag}</bdi> now.{' '}
      <a href={list}>See those links</a>
    </>
  ) : (
    <>
      These figures start when the service first had an Overview, and leave out imported clicks. A link’s own page may
      show more. <a href={list}>See the links</a>
    </>
  );
}
