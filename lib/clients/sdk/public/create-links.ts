import { limits } from '../../../../lambdas/contract/limits.js';
import type { NodeClient } from '../node/node-client.js';
import { sendBatch, toBatches, toEntry, type Entry } from './batches.js';
import { ShortlinkError } from './error.js';
import type { BatchLink, CreateResult } from './links.js';
import { toPublicError } from './to-error.js';

/** No more links than this are in memory, or on their way at once. */
const WINDOW = 4 * limits.batch;
/** Against a rate limit, a round sends twice as many as the last one got through, and at least this. */
const SMALLEST_ROUND = 10;

type Links = Iterable<BatchLink> | AsyncIterable<BatchLink>;

/** Nothing is sent while the caller holds a result, so leaving the loop leaves no work behind. */
export async function* createLinks(api: NodeClient, links: Links): AsyncGenerator<CreateResult, void> {
  let entries: Entry[] = [];
  for await (const input of links) {
    if (entries.push(toEntry(input)) < WINDOW) continue;
    yield* finish(api, entries);
    entries = [];
  }
  yield* finish(api, entries);
}

/** Gives a result for every entry, even if it then throws: the caller must learn of each link that was made. */
async function* finish(api: NodeClient, entries: Entry[]): AsyncGenerator<CreateResult, void> {
  try {
    yield* sendInRounds(api, entries);
  } catch (cause) {
    const error = toPublicError(cause);
    const reason =
      error instanceof ShortlinkError ? error : new ShortlinkError('unavailable', String(cause), { cause });
    for (const { input, result } of entries) yield result ?? { input, error: reason };
    throw error;
  }
}

/** Takes each entry out of `entries` as it gives its result. */
async function* sendInRounds(api: NodeClient, entries: Entry[]): AsyncGenerator<CreateResult, void> {
  let retries = api.createRetryBudget();
  let size = WINDOW;
  while (entries.length > 0) {
    const round = entries.filter(({ result }) => !result).slice(0, size);
    const answers = await Promise.allSettled(toBatches(round).map((batch) => sendBatch(api, batch)));
    for (let result; (result = entries[0]?.result);) {
      entries.shift();
      yield result;
    }
    const unfinished = answers.flatMap((answer) => {
      if (answer.status === 'rejected') throw answer.reason;
      return answer.value;
    });
    const finished = round.length - unfinished.length;
    if (finished > 0) retries = api.createRetryBudget();
    size = Math.max(2 * finished, SMALLEST_ROUND);
    const reason = unfinished.find(({ isRateLimit }) => isRateLimit) ?? unfinished[0];
    if (reason) await retries.wait(reason);
  }
}
