import { useQuery } from '@tanstack/preact-query';
import type { Link } from '../../../../../lambdas/api/types.js';
import type { ApiClient } from '../../../sdk/api-client.js';
import { paginate } from '../../../sdk/paging.js';
import { formatTime } from '../../format.js';
import { useSession } from '../../session/session.js';
import { describeAction, describeActor, type HistoryEntry } from './history-entry.js';

/** The change that keeps the link blocked or flagged: the latest ruling if it says so, or else the latest threat. */
async function findCause(api: ApiClient, link: Link): Promise<HistoryEntry | null> {
  const state = link.statuses.includes('blocked') ? 'blocked' : 'flagged';
  let isOverruled = false;
  for await (const { history } of paginate((page) => api.getHistory(link.id, page))) {
    for (const entry of history) {
      const { moderation, threat } = entry.changes;
      if ((!isOverruled && moderation?.to === state) || (state === 'blocked' && threat?.to)) return entry;
      isOverruled ||= moderation !== undefined;
    }
  }
  return null;
}

/** Why a link is blocked or flagged. The history, which is read for it, shows the error if it cannot be. */
export function RulingReason({ link }: { link: Link }) {
  const { api } = useSession();
  const { data: cause } = useQuery({
    queryKey: ['ruling-reason', link.id, link.updated_at],
    queryFn: () => findCause(api, link),
    staleTime: 'static',
  });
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
