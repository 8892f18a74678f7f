import type { Link } from '../../../lambdas/api/types.js';
import { hasErrorCode } from '../../client/errors.js';
import { isBlocked } from '../../client/link-status.js';
import { CopyButton } from '../controls/button.js';
import { Icon } from '../controls/icon.js';
import { useDialog } from '../controls/use-dialog.js';
import { Await, Empty } from '../loading/states.js';
import { useLoad } from '../loading/use-load.js';
import { RoutingPanel } from '../routing/routing-panel.js';
import { useSession } from '../session/session.js';
import { useTitle } from '../shell/page.js';
import { href, type Query } from '../shell/route.js';
import { PageActions, RowActions } from './actions.js';
import { Facts } from './facts.js';
import { History } from './history.js';
import { ShortUrl, Tags } from './link-row.js';
import { LinkStats } from './link-stats.js';
import { nameLink } from './name.js';
import { describeStatus, StatusBadges } from './status.js';
import { useCounts } from './use-counts.js';
import { useRecent } from './use-recent.js';

export function LinkPage({ id, query }: { id: string; query: Query }) {
  const { api } = useSession();
  const recent = useRecent();
  const loaded = useLoad(() => api.getVersionedLink(id), [id]);
  const link = loaded.data && recent.latest(loaded.data.link);
  const [counts, updateCounts] = useCounts(loaded.data?.link);
  useTitle(nameLink(id));

  if (hasErrorCode(loaded.error, 'link_not_found') || (loaded.data && !link)) {
    return (
      <Empty icon="search" title="There is no such link">
        It may have been erased, or belong to someone else. Codes are case-sensitive. <a href="#/">Go to your links</a>.
      </Empty>
    );
  }
  return (
    <Await loaded={{ ...loaded, data: link }}>
      {(shown) => (
        <>
          <Summary link={{ ...shown, ...counts }} />
          <RoutingPanel link={shown} />
          <LinkStats link={{ ...shown, ...counts }} query={query} onRefresh={loaded.reload} onPoll={updateCounts} />
          <History link={shown} />
        </>
      )}
    </Await>
  );
}

function Summary({ link }: { link: Link }) {
  const { me } = useSession();
  const [dialog, open] = useDialog();
  const own = link.owner === me.owner;
  const listHref = (query?: Query) => (own ? href('/', query) : href('/everyone', { owner: link.owner, ...query }));
  const suspect = isBlocked(link) || link.status === 'flagged';

  return (
    <>
      <a class="back" href={listHref()}>
        <Icon name="back" />
        {own ? 'Your links' : 'This owner’s links'}
      </a>
      <section class="card padded stack summary" aria-label="Link">
        <div>
          <div class="line">
            <h1>
              <a class="short-url" href={link.short_url} target="_blank" rel="noreferrer">
                <ShortUrl link={link} />
              </a>
            </h1>
            <StatusBadges link={link} />
          </div>
          {link.title && <bdi class="title">{link.title}</bdi>}
          <a class="muted long-url" href={suspect ? undefined : link.url} target="_blank" rel="noreferrer">
            {link.url}
          </a>
          <div class="chips">
            <Tags link={link} getHref={(tag) => listHref({ tag })} />
          </div>
        </div>
        {link.status !== 'active' && <p class={`notice ${link.status}`}>{describeStatus(link)}</p>}
        <div class="actions">
          <CopyButton text={link.short_url} class="primary" />
          <RowActions link={link} open={open} />
          <PageActions link={link} open={open} />
        </div>
        <Facts link={link} />
        {dialog}
      </section>
    </>
  );
}
