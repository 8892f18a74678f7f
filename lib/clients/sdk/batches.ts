import type { BatchItem, BatchResults } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import type { ApiClient } from './api-client.js';
import { ApiResponseError } from './errors.js';
import type { RetryableError, RetryBudget } from './retry-budget.js';

/** A client that also decides how long the unfinished items of a batch may wait. */
export type RetryingClient = ApiClient & { createRetryBudget(): RetryBudget };

export type BatchResult = BatchResults['results'][number];

/** A link on its way. It has its `result` once that is final, which a 429 or a 503 never is. */
export interface Entry {
  /** It must be safe to send twice, so it needs an alias, an external id or an idempotency key. */
  readonly item: BatchItem;
  result?: BatchResult;
}

/** Against a rate limit, a round sends twice as many as the last one got through, and at least this. */
const SMALLEST_ROUND = 10;
const ROOM_BYTES = limits.bodyBytes - '{"links":[],"dry_run":true}'.length;

type Send = ApiClient['createLinks'];

/**
 * Sends the entries until each has its result. It yields after each round, also before it throws, so that the caller
 * learns of every link that was made. Nothing is sent until the caller goes on.
 *
 * With `dryRun` nothing is stored, every item needs an alias, and only the items of one request meet each other.
 */
export async function* sendInRounds(
  client: RetryingClient,
  entries: readonly Entry[],
  { dryRun = false } = {},
): AsyncGenerator<void, void> {
  // A dry run leaves out only a link that has no alias.
  const send: Send = (items) =>
    dryRun ? (client.previewLinks(items) as Promise<BatchResults>) : client.createLinks(items);
  let retries = client.createRetryBudget();
  let size = entries.length;
  for (;;) {
    const round = entries.filter(({ result }) => !result).slice(0, size);
    if (round.length === 0) return;
    const answers = await Promise.allSettled(toBatches(round).map((batch) => sendBatch(send, batch)));
    yield;
    const unfinished = answers.flatMap((answer) => {
      if (answer.status === 'rejected') throw answer.reason;
      return answer.value;
    });
    const finished = round.length - unfinished.length;
    if (finished > 0) retries = client.createRetryBudget();
    size = Math.max(2 * finished, SMALLEST_ROUND);
    const reason = unfinished.find(({ isRateLimit }) => isRateLimit) ?? unfinished[0];
    if (reason) await retries.wait(reason);
  }
}

/** The bytes that an item takes in a body, or its result if it cannot be sent at all. */
function measure(item: BatchItem): number | BatchResult {
  try {
    const bytes = new TextEncoder().encode(JSON.stringify(item)).length + 1;
    if (bytes <= ROOM_BYTES) return bytes;
    return { status: 413, error: 'body_too_large', message: `The link is over ${limits.bodyBytes} bytes.` };
  } catch (cause) {
    return { status: 400, error: 'invalid_request', message: `The link is not JSON: ${(cause as Error).message}.` };
  }
}

/** In order, and within the API's limits on items and bytes. */
function toBatches(entries: readonly Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    const bytes = measure(entry.item);
    if (typeof bytes !== 'number') {
      entry.result = bytes;
      continue;
    }
    if (bytes > room || batches.at(-1)?.length === limits.batch) {
      batches.push([]);
      room = ROOM_BYTES;
    }
    batches.at(-1)?.push(entry);
    room -= bytes;
  }
  return batches;
}

/** Gives the entries their results, and returns why the others must be sent again. */
async function sendBatch(send: Send, batch: readonly Entry[]): Promise<RetryableError[]> {
  try {
    const { results, retryAfter } = await send(batch.map(({ item }) => item));
    return batch.flatMap((entry, index) => {
      const result = results[index];
      if (!result) return { isRateLimit: false, message: 'The service left a link unanswered.' };
      if ('error' in result && [429, 503].includes(result.status)) {
        return { isRateLimit: result.status === 429, message: result.message, retryAfter };
      }
      entry.result = result;
      return [];
    });
  } catch (error) {
    if (!(error instanceof ApiResponseError && error.status === 400)) throw error;
    // One item that nests too deeply, or has too long a list, has the whole body refused.
    const [only, ...others] = batch;
    if (only && others.length === 0) {
      only.result = { ...error.body, status: error.status };
      return [];
    }
    const half = Math.ceil(batch.length / 2);
    return [...(await sendBatch(send, batch.slice(0, half))), ...(await sendBatch(send, batch.slice(half)))];
  }
}
