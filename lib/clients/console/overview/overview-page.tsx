import { loadOverview } from '../../sdk/overview.js';
import { ConversionTotals } from '../conversions/totals.js';
import { useSession } from '../session/session.js';
import { ShareButton } from '../sharing/share-button.js';
import { PageHead } from '../shell/page.js';
import { href, type Query } from '../shell/route.js';
import { ReportView } from '../stats/report-view.js';
import { TopLinks } from '../stats/top-links.js';
import { ScopeFields, useScope } from './scope-fields.js';
import { TopLinkName } from './top-link.js';

export function OverviewPage({ query }: { query: Query }) {
  const { api, me } = useSession();
  const scope = useScope(query);
  const { owner, tag, isTyping } = scope;
  const links = { owner: owner || undefined, tag: tag || undefined };
  return (
    <>
      <PageHead title="Overview" lead="Clicks across links, and which links did best." />
      <ScopeFields {...scope} />
      <ReportView
        query={query}
        source={{
          subject: ['overview', links],
          fileName: ['clicks', owner === '*' ? 'everyone' : owner || me.owner, tag].filter(Boolean).join('-'),
          load: (question) => loadOverview(api, { ...question, ...links }),
          costly: tag !== '',
          paused: isTyping,
          clicks: { api, of: links },
        }}
        actions={<ShareButton {...links} />}
        whyEmpty={() => <WhyEmpty owner={owner} tag={tag} />}
      >
        {(report) => (
          <>
            <ConversionTotals stats={report} />
            <TopLinks report={report}>{(link) => <TopLinkName link={link} query={query} />}</TopLinks>
          </>
        )}
      </ReportView>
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
      These figures leave out imported clicks, and those from before a link was handed over. A link’s own page may show
      more. <a href={list}>See the links</a>
    </>
  );
}
