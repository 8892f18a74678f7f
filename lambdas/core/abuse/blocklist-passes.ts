import { functions } from '../../contract/functions.js';
import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import type { RescanMessage } from '../../contract/messages.js';
import type { Queue } from '../platform/queue.js';
import { applyBlocklist, scanLinks } from './blocklist-sweep.js';
import { PassProgress, type Progress } from './pass-progress.js';
import type { AbuseStores } from './stores.js';

interface Delivery {
  readonly messageId: string;
  readonly rank?: number;
  readonly hasTime: () => boolean;
}

const SECOND_PASS_SECONDS = ACCESS_CACHE_SECONDS + functions.api.timeoutSeconds;

/** Each version of the list needs two passes. A pass does the work of all that rank below it, so they merge. */
const firstRank = (version: number): number => 2 * version;
const secondRank = (version: number): number => 2 * version + 1;

/** Asks for one pass now, and a second for links created meanwhile by API instances that still had the old list. */
export async function requestPasses(rescans: Queue<RescanMessage>, version: number): Promise<void> {
  await rescans.send({ job: 'blocklist', rank: firstRank(version) });
  await rescans.send({ job: 'blocklist', rank: secondRank(version) }, SECOND_PASS_SECONDS);
}

const isBehind = ({ running, due, done = 0 }: Progress): boolean => running !== undefined || due > done;

/** Runs or continues a pass if one is due and none is at work. If more is left afterwards, it queues that. */
export async function runPass(stores: AbuseStores, { messageId, rank, hasTime }: Delivery): Promise<void> {
  const { control, blocklist, rescans } = stores;
  const progress = new PassProgress(control, messageId);
  // A message without a rank is from a release that changed the list without raising its version.
  await progress.raiseDue(rank ?? firstRank(await blocklist.raiseVersion()));
  const before = await progress.takeLease();
  if (!before) return;
  try {
    if (isBehind(before)) await sweep(stores, progress, before, hasTime);
  } catch (error) {
    await progress.expireLease();
    throw error;
  }
  const after = await progress.releaseLease();
  if (after && isBehind(after)) await rescans.send({ job: 'blocklist', rank: after.due });
}

async function sweep(
  stores: AbuseStores,
  progress: PassProgress,
  before: Progress,
  hasTime: () => boolean,
): Promise<void> {
  const { running, due, holder } = before;
  const rank = running?.rank ?? Math.max(due, firstRank(await stores.blocklist.getVersion()));
  let repeated = holder !== undefined;
  for await (const { page, next } of scanLinks(stores.table, running?.after)) {
    await applyBlocklist(stores, page, repeated);
    await progress.save(rank, next);
    repeated = false;
    if (!hasTime()) return;
  }
}
