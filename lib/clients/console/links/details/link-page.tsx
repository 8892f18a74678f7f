import { hasErrorCode } from '../../../sdk/errors.js';
import { Await, Empty } from '../../loading/states.js';
import { useLoad } from '../../loading/use-load.js';
import { RoutingPanel } from '../../routing/routing-panel.js';
import { useSession } from '../../session/session.js';
import { useTitle } from '../../shell/page.js';
import type { Query } from '../../shell/route.js';
import { BackLink } from './back-link.js';
import { History } from './history.js';
import { LinkStats } from './link-stats.js';
import { nameLink } from '../name.js';
import { Summary } from './summary.js';
import { useCounts } from '../list/use-counts.js';
import { useRecent } from '../list/use-recent.js';
import { useStatusChange } from './use-status-change.js';

export function LinkPage({ id, query }: { id: string; query: Query }) {
  const { api } = useSession();
  const recent = useRecent();
  const loaded = useLoad(() => api.getVersionedLink(id), [id]);
  const link = loaded.data && recent.latest(loaded.data.link);
  const [counts, updateCounts] = useCounts(link);
  useStatusChange(link ? [link] : [], loaded.update);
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
          <BackLink link={shown} />
          <Summary link={{ ...shown, ...counts }} />
          <RoutingPanel link={shown} />
          <LinkStats link={{ ...shown, ...counts }} query={query} onRefresh={loaded.reload} onPoll={updateCounts} />
          <History link={shown} />
        </>
      )}
    </Await>
  );
}
