import { expireIn } from '../../contract/tables.js';
import { DAY_SECONDS } from '../../contract/time.js';
import { runRescanTask, type Delivery } from '../abuse/rescan-task.js';
import type { AbuseStores } from '../abuse/stores.js';
import type { ClickStats } from '../clicks/stats.js';
import type { Counter } from '../codes/counter.js';
import type { LinkId } from '../codes/link-id.js';
import type { History } from '../links/history.js';
import { isLink, type Actor } from '../links/link.js';
import { linkNotFound } from '../platform/api-error.js';
import { MAX_DELAY_SECONDS, type Step } from '../platform/runner.js';
import { logger } from '../platform/telemetry.js';
import { withTimeout } from '../platform/timeout.js';

/** By then the clicks in the stream have been stored, or the StreamLag alarm has fired. */
const SECOND_PASS_SECONDS = MAX_DELAY_SECONDS;
const STATS_MS = 10_000;

export interface ErasureStores extends AbuseStores {
  readonly history: History;
  readonly stats: ClickStats;
  readonly counter: Counter;
}

/** Permanently removes everything that is stored about a link, except its code. */
export async function eraseLink(stores: ErasureStores, id: LinkId, actor: Actor): Promise<void> {
  const { links, counter, rescans, stats } = stores;
  // TTL may have removed a generated link's item, and left the rest.
  if (!(await links.replaceWithTombstone(id, actor)) && !(await counter.hasLeased(id.code))) throw linkNotFound();
  await rescans.send({ job: 'erase', code: id.key }, SECOND_PASS_SECONDS);
  await removeRecords(stores, id);
  await withTimeout(STATS_MS, () => stats.erase(id, 'first')).catch((error: unknown) => {
    logger.warn("A link's clicks are left to the second pass of its erasure", { code: id.key, error });
  });
}

/** Removes what was still on its way at the erasure. A leased code that had no item may have got its link since. */
export async function runSecondPass(stores: ErasureStores, id: LinkId, delivery: Delivery): Promise<void> {
  async function step(): Promise<Step<object>> {
    if (!isLink(await stores.links.get(id)))
      await Promise.all([removeRecords(stores, id), stores.stats.erase(id, 'second')]);
    return { next: 'done' };
  }
  const key = { pk: 'rescan', sk: `erase#${id.key}` };
  await stores.control.setAttributes(key, { ttl: expireIn(DAY_SECONDS) });
  await runRescanTask(stores, { job: 'erase', code: id.key }, { key, step }, delivery);
}

/** Removes what the control table holds on a link. */
export async function removeRecords({ history, reports, cleared }: ErasureStores, id: LinkId): Promise<void> {
  await Promise.all([history.erase(id), reports.erase(id), cleared.remove(id)]);
}
