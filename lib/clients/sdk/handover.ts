import type { ApiClient } from './api-client.js';
import { withLatest } from './campaign/bulk-change.js';
import { runEach } from './campaign/run-each.js';
import { ignoreError } from './errors.js';
import { listOwnedLinks } from './holdings.js';
import { sleep } from './sleep.js';

const MAX_PASSES = 6;
/** Far longer than the owner index is expected to lag. */
const INDEX_LAG_MS = 2000;
/** A revoked key may create links for this long. */
const REVOCATION_MS = 10_000;

interface Handover {
  readonly from: string;
  readonly to: string;
  /** A key of `from` to revoke first. */
  readonly revoke?: string;
  /** Do not pause the webhooks whose URL that key set. */
  readonly keepWebhooks?: boolean;
  /** Ends it after the links that are under way. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: HandoverProgress) => void;
}

export interface HandoverProgress {
  readonly done: number;
  readonly found: number;
  /** All that were found are done, and it waits for any that were made just now. */
  readonly isWaiting: boolean;
}

export interface HandoverResult {
  moved: number;
  readonly failed: { readonly id: string; readonly error: Error }[];
  /** Why links that were not tried may be left: new ones kept coming, the signal ended it, or an error did. */
  readonly unfinished?: 'growing' | 'stopped' | Error;
}

/** Undefined if the link is gone, and false if only the index still takes it for the old owner's. */
function moveLink(client: ApiClient, id: string, { from, to }: Handover): Promise<boolean | undefined> {
  return withLatest(client, id, async ({ link, etag }) => {
    if (link.owner !== from) return false;
    await client.editLink(id, { owner: to }, etag);
    return true;
  }).catch(ignoreError('link_not_found'));
}

/** How long until the index shows every link that a revoked key has made. */
async function getSettleTime(client: ApiClient, { from, revoke }: Handover): Promise<number> {
  if (revoke) return REVOCATION_MS + INDEX_LAG_MS;
  const { keys } = await client.listKeys();
  const revokedAt = keys.map((key) => (key.owner === from && key.revoked_at ? Date.parse(key.revoked_at) : 0));
  const elapsed = Math.max(Date.now() - revokedAt.reduce((a, b) => Math.max(a, b), 0), 0);
  return Math.max(REVOCATION_MS - elapsed, 0) + INDEX_LAG_MS;
}

/**
 * Gives all of an owner's links to another, and lists them again until no more appear. It is safe to repeat. It throws
 * only before it has moved anything.
 */
export async function handOver(client: ApiClient, handover: Handover): Promise<HandoverResult> {
  const { from, to, revoke, keepWebhooks, signal, onProgress } = handover;
  if (from === to) throw new Error(`${from} has these links already. Choose another owner.`);
  if (revoke) await client.revokeKey(revoke, { keepWebhooks });
  const settledAt = (await getSettleTime(client, handover)) + performance.now();
  const result: HandoverResult = { moved: 0, failed: [] };
  const found = new Set<string>();
  let done = 0;
  const report = (isWaiting = false) => onProgress?.({ done, found: found.size, isWaiting });
  function countOne() {
    done++;
    report();
  }

  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const isSettled = performance.now() >= settledAt;
    const owned = await listOwnedLinks(client, from).catch((error: unknown) => error as Error);
    if (owned instanceof Error) return { ...result, unfinished: owned };
    const fresh = owned.map(({ id }) => id).filter((id) => !found.has(id));
    if (isSettled && fresh.length === 0) return result;
    for (const id of fresh) found.add(id);

    const run = await runEach(fresh, (id) => moveLink(client, id, handover), { signal, onProgress: countOne });
    result.moved += run.done.filter(({ result: isMoved }) => isMoved).length;
    for (const { item, error } of run.failed) result.failed.push({ id: item, error });
    if (run.error) return { ...result, unfinished: run.error };

    if (!signal?.aborted) report(true);
    // A timer may fire a little early, which would cost a pass.
    while (!signal?.aborted && performance.now() < settledAt) await sleep(settledAt - performance.now(), signal);
    if (signal?.aborted) return { ...result, unfinished: 'stopped' };
  }
  return { ...result, unfinished: 'growing' };
}
