import { useQuery } from '@tanstack/preact-query';
import { loadOverview, loadOverviewCsv } from '../../sdk/overview.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { href, type Query } from '../shell/route.js';
import { Breakdowns } from '../stats/breakdowns.js';
import { ReportPanel } from '../stats/report-panel.js';
import { reportQuery } from '../stats/report-query.js';
import { Change } from './change.js';
import { ScopeFields, useScope } from './scope-fields.js';
import { TopLinks } from './top-links.js';

export function OverviewPage({ query }: { query: Query }) {
  const { api, me } = useSession();
  const scope = useScope(query);
  const { owner, tag, isTyping } = scope;
  const filter = { owner: owner || undefined, tag: tag || undefined };
  const options = reportQuery({
    // While the fields say something else than the address, no figures are shown.
    subject: ['overview', isTyping ? null : filter],
    query,
    load: (range) => loadOverview(api, { ...range, ...filter }),
    costly: tag !== '',
  });
  const report = useQuery(isTyping ? { ...options, enabled: false } : options);
  const overview = report.data;
  const csvName = ['clicks', owner === '*' ? 'everyone' : owner || me.owner, tag].filter(Boolean).join('-');

  return (
    <>
      <PageHead title="Overview" lead="Clicks across links, and which links did best." />
      <ScopeFields {...scope} />
      <ReportPanel
        query={query}
        report={report}
        csv={{ name: csvName, load: (range) => loadOverviewCsv(api, { ...range, ...filter }) }}
        note={overview && <Change overview={overview} />}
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
