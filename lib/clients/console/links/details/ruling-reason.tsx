import type { Link } from '../../../../../lambdas/api/types.js';
import type { ApiClient } from '../../../sdk/api-client.js';
import { isBlocked } from '../../../sdk/link-status.js';
import { paginate } from '../../../sdk/paging.js';
import { formatTime } from '../../format.js';
import { useLoad } from '../../loading/use-load.js';
import { useSession } from '../../session/session.js';
import { describeAction, describeActor, type HistoryEntry } from './history-entry.js';

/** The change that keeps the link blocked or flagged: the latest ruling if it says so, or else the latest threat. */
async function findCause(api: ApiClient, link: Link): Promise<HistoryEntry | undefined> {
  const state = isBlocked(link) ? 'blocked' : 'flagged';
  let isOverruled = false;
  for await (const { history } of paginate((page) => api.getHistory(link.id, page))) {
    for (const entry of history) {
      const { moderation, threat } = entry.changes;
      if ((!isOverruled && moderation?.to === state) || (state === 'blocked' && threat?.to)) return entry;
      isOverruled ||= moderation !== undefined;
    }
  }
  return undefined;
}

/** Why a link is blocked or flagged. The history, which is read for it, shows the error if it cannot be. */
export function RulingReason({ link }: { link: Link }) {
  const { api } = useSession();
  const cause = useLoad(() => findCause(api, link), [link.id, link.updated_at], { refresh: false }).data;
  if (!cause) return null;
  return (
    <p>
      {describeAction(cause)} by <bdi>{describeActor(cause)}</bdi> on {formatTime(cause.at)}.{' '}
      {cause.reason && (
        <>
          Reason: <bdi class="strong">{cause.reason}</bdi>
        </>
      )}
    </p>
  );
}
