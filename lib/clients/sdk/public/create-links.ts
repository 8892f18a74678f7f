import { randomUUID } from 'node:crypto';
import { limits } from '../../../../lambdas/contract/limits.js';
import { sendInRounds, type BatchResult, type Entry, type RetryingClient } from '../batches.js';
import type { BatchLink } from './api-types.js';
import { ShortlinkError, type CreateResult } from './error.js';
import { fromErrorBody, toPublicError } from './to-error.js';

/** No more links than this are in memory, or on their way at once. */
const WINDOW = 4 * limits.batch;

/** Nothing is sent while the caller holds a result, so leaving the loop leaves no work behind. */
export async function* createLinks(
  api: RetryingClient,
  links: Iterable<BatchLink> | AsyncIterable<BatchLink>,
): AsyncGenerator<CreateResult, void> {
  const entries: InputEntry[] = [];
  for await (const input of links) {
    const item = { ...input };
    // An external id makes a retry safe by itself, and a key would double the writes.
    if (!item.external_id) item.idempotency_key ??= randomUUID();
    if (entries.push({ input, item }) === WINDOW) yield* finish(api, entries.splice(0));
  }
  yield* finish(api, entries);
}

type InputEntry = Entry & { readonly input: BatchLink };

const toResult = (input: BatchLink, result: BatchResult): CreateResult =>
  'link' in result ? { input, link: result.link } : { input, error: fromErrorBody(result.status, result) };

/** Gives a result for every entry, in order, even if it then throws: the caller must learn of each link that was made. */
async function* finish(api: RetryingClient, entries: readonly InputEntry[]): AsyncGenerator<CreateResult, void> {
  const rounds = sendInRounds(api, entries);
  let given = 0;
  try {
    for (const entry of entries) {
      while (!entry.result) await rounds.next();
      given++;
      yield toResult(entry.input, entry.result);
    }
  } catch (cause) {
    const thrown = toPublicError(cause);
    const error =
      thrown instanceof ShortlinkError ? thrown : new ShortlinkError('unavailable', String(cause), { cause });
    for (const { input, result } of entries.slice(given)) yield result ? toResult(input, result) : { input, error };
    throw thrown;
  }
}
