import { PURGE_DELAY_SECONDS } from '../../contract/lifetimes.js';
import { affectsVisitors } from '../../contract/link-fields.js';
import type { PurgeMessage } from '../../contract/purge-message.js';
import { can } from '../../contract/permissions.js';
import type { Queue } from '../platform/queue.js';
import { countMetric, logger } from '../platform/telemetry.js';
import type { LinkWrite } from './store.js';

const LINKS_PER_MESSAGE = 100;

/** An `edit` is charged to the budget that owners share, and a `takedown` to a budget of its own. `bulk` is to neither. */
type Purge = 'none' | 'edit' | 'takedown' | 'bulk';

function choosePurge({ action, actor, requested, isBulk }: LinkWrite): Purge {
  // The edge caches no 404, so it has nothing for a new link.
  if (action === 'created') return 'none';
  if (action === 'erased') return 'takedown';
  if (!affectsVisitors(requested)) return 'none';
  if (isBulk) return 'bulk';
  // The edge caches no 410 either, so a threat that the rescan lifts needs no purge.
  if (action === 'moderated') return (requested.moderation ?? requested.threat) ? 'takedown' : 'none';
  const stopsLink = action === 'deleted' || requested.disabled === true;
  return stopsLink && can(actor, 'skipPurgeBudget') ? 'takedown' : 'edit';
}

/** Queues an invalidation of CloudFront's copies for each write that affects visitors. */
export async function queuePurges(queue: Queue<PurgeMessage>, writes: readonly LinkWrite[]): Promise<void> {
  for (const purge of ['takedown', 'edit', 'bulk'] as const) {
    // If visitors have never been affected, the edge cannot hold an outdated copy.
    const links = writes
      .filter((write) => choosePurge(write) === purge)
      .flatMap(({ id, visibleChange }) => (visibleChange === null ? [] : { key: id.key, change: visibleChange }));
    while (links.length > 0) {
      const batch = links.splice(0, LINKS_PER_MESSAGE);
      const message = {
        codes: batch.map(({ key }) => key),
        changes: batch.map(({ change }) => change),
        takedown: purge === 'takedown',
        ...(purge === 'bulk' && { bulk: true as const }),
      };
      await queue.send(message, PURGE_DELAY_SECONDS).catch((error: unknown) => {
        // The change is stored. If its request is never repeated, only the alarm tells that visitors do not see it.
        logger.error('A purge could not be queued', { codes: message.codes, error });
        countMetric('PurgeFailed');
        throw error;
      });
    }
  }
}
