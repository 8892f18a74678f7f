import { functions } from '../../contract/functions.js';
import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import type { RescanMessage } from '../../contract/messages.js';
import { expr } from '../platform/expression.js';
import type { Queue } from '../platform/queue.js';
import type { Step } from '../platform/runner.js';
import { applyBlocklist, scanLinks } from './blocklist-sweep.js';
import { runRescanTask, type Delivery } from './rescan-task.js';
import type { AbuseStores } from './stores.js';

/** The one item that all passes share. */
const KEY = { pk: 'rescan', sk: 'pass' };

interface Progress {
  /** The highest rank that a message has asked for. */
  readonly due: number;
  /** The rank of the last pass that reached the end of the table. */
  readonly done?: number;
  /** The pass that is under way, and the key of the last link that it has handled. */
  readonly running?: { readonly rank: number; readonly after: string };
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

/** Applies the list to one page of the table. */
async function step(stores: AbuseStores, progress: Progress, isRepeat: boolean): Promise<Step<Progress>> {
  const { running, due, done = 0 } = progress;
  if (!running && due <= done) return { next: 'done' };
  const rank = running?.rank ?? Math.max(due, firstRank(await stores.blocklist.getVersion()));
  const { page, next } = await scanLinks(stores.table, running?.after);
  await applyBlocklist(stores, page, isRepeat);
  if (next !== undefined) return { save: { running: { rank, after: next } }, next: 'more' };
  return { save: { running: undefined, done: rank }, next: due > rank ? 'more' : 'done' };
}

/** Runs or continues a pass, if one of at least `rank` has not been done. */
export async function runPass(stores: AbuseStores, asked: number | undefined, delivery: Delivery): Promise<void> {
  // A message without a rank is from a release that changed the list without raising its version.
  const rank = asked ?? firstRank(await stores.blocklist.raiseVersion());
  const isFirst = (delivery.after ?? delivery.waitsFor ?? delivery.failures) === undefined;
  const when = expr`attribute_not_exists(due) OR due < ${rank}`;
  if (isFirst) await stores.control.update(KEY, expr`SET due = ${rank}`, { when });
  const task = { key: KEY, step: (progress: Progress, isRepeat: boolean) => step(stores, progress, isRepeat) };
  await runRescanTask(stores, { job: 'blocklist', rank }, task, delivery);
}
