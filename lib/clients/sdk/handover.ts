import pMap from 'p-map';
import type { ApiClient } from './api-client.js';
import { ApiResponseError, hasErrorCode } from './errors.js';
import { listOwnedLinks } from './holdings.js';

const CONCURRENT_LINKS = 6;
const MAX_CONFLICTS = 5;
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
  readonly failed: { readonly id: string; readonly error: ApiResponseError }[];
  /** Why links that were not tried may be left: new ones kept coming, the signal ended it, or an error did. */
  unfinished?: 'growing' | 'stopped' | Error;
}

/** False if the link is gone, or if only the index still takes it for the old owner's. */
async function moveLink(client: ApiClient, id: string, { from, to }: Handover): Promise<boolean> {
  for (let conflicts = 0; ; conflicts++) {
    try {
      const { link, etag } = await client.getVersionedLink(id);
      if (link.owner !== from) return false;
      await client.editLink(id, { owner: to }, etag);
      return true;
    } catch (error) {
      if (hasErrorCode(error, 'link_not_found')) return false;
      if (!hasErrorCode(error, 'precondition_failed') || conflicts === MAX_CONFLICTS) throw error;
    }
  }
}

/** How long until the index shows every link that a revoked key has made. */
async function getSettleTime(client: ApiClient, { from, revoke }: Handover): Promise<number> {
  if (revoke) return REVOCATION_MS + INDEX_LAG_MS;
  const { keys } = await client.listKeys();
  const revokedAt = keys.map((key) => (key.owner === from && key.revoked_at ? Date.parse(key.revoked_at) : 0));
  const elapsed = Math.max(Date.now() - revokedAt.reduce((a, b) => Math.max(a, b), 0), 0);
  return Math.max(REVOCATION_MS - elapsed, 0) + INDEX_LAG_MS;
}

/** Whether the error is about one link, so that the others can still move. */
const isLinkError = (error: unknown): error is ApiResponseError =>
  error instanceof ApiResponseError && [400, 409, 412].includes(error.status);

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
  const stop = (error: unknown) => (result.unfinished ??= error as Error);
  const hasEnded = () => Boolean(signal?.aborted ? (result.unfinished ??= 'stopped') : result.unfinished);

  async function move(id: string) {
    if (hasEnded()) return;
    try {
      if (await moveLink(client, id, handover)) result.moved++;
    } catch (error) {
      if (isLinkError(error)) result.failed.push({ id, error });
      else stop(error);
    }
    done++;
    report();
  }

  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const isSettled = performance.now() >= settledAt;
    const owned = await listOwnedLinks(client, from).catch((error: unknown) => void stop(error));
    const fresh = [...(owned?.keys() ?? [])].filter((id) => !found.has(id));
    for (const id of fresh) found.add(id);
    await pMap(fresh, move, { concurrency: CONCURRENT_LINKS });
    if (isSettled && fresh.length === 0) return result;
    if (!hasEnded()) report(true);
    while (!hasEnded() && performance.now() < settledAt) await new Promise((wake) => setTimeout(wake, 100));
    if (hasEnded()) return result;
  }
  return { ...result, unfinished: 'growing' };
}
