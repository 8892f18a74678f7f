import type { Replay } from '../../../lambdas/api/types.js';
import type { ApiClient } from './api-client.js';
import { paginate } from './paging.js';

export interface Replayed {
  /** How many were queued. */
  clicks: number;
  /** Null, or the time before which the period's clicks are no longer kept. */
  complete_from: string | null;
}

/** Queues all of a period's clicks for a webhook. `onPage` is told how many each request queued. */
export async function replayClicks(
  api: Pick<ApiClient, 'replayPage'>,
  id: string,
  period: Omit<Replay, 'cursor'>,
  onPage?: (clicks: number) => void,
): Promise<Replayed> {
  const replayed: Replayed = { clicks: 0, complete_from: null };
  for await (const { clicks, complete_from } of paginate(({ cursor }) => api.replayPage(id, { ...period, cursor }))) {
    replayed.clicks += clicks;
    if (complete_from && complete_from > (replayed.complete_from ?? '')) replayed.complete_from = complete_from;
    onPage?.(clicks);
  }
  return replayed;
}
