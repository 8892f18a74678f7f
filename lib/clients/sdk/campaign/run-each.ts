import pMap from 'p-map';
import { ApiResponseError } from '../errors.js';

const CONCURRENCY = 6;

export interface RunOptions {
  /** Ends the run after the items that are under way. */
  readonly signal?: AbortSignal;
  /** Called after each item that is done or has failed. */
  readonly onProgress?: () => void;
}

export interface Run<Item, Result> {
  /** These three are in the order of the items. */
  readonly done: { readonly item: Item; readonly result: Result }[];
  readonly failed: { readonly item: Item; readonly error: Error }[];
  readonly left: Item[];
  /** What ended the run early, unless the signal did: a rate limit, an outage or a key that stopped working. */
  readonly error?: Error;
}

/** One item cannot be done, which says nothing of the others. */
const isAboutItem = (error: unknown): error is Error =>
  error instanceof ApiResponseError && [400, 404, 409, 412].includes(error.status);

/** Does `work` for each item, a few at once. It never throws, so that what was done can always be reported. */
export async function runEach<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  { signal, onProgress }: RunOptions = {},
): Promise<Run<Item, Result>> {
  let fatal: Error | undefined;
  async function attempt(item: Item): Promise<{ item: Item; result: Result } | { item: Item; error?: Error }> {
    if (fatal ?? signal?.aborted) return { item };
    try {
      const result = await work(item);
      onProgress?.();
      return { item, result };
    } catch (error) {
      if (!isAboutItem(error)) {
        fatal ??= error as Error;
        return { item };
      }
      onProgress?.();
      return { item, error };
    }
  }

  const run: Run<Item, Result> = { done: [], failed: [], left: [] };
  for (const outcome of await pMap(items, attempt, { concurrency: CONCURRENCY })) {
    if ('result' in outcome) run.done.push(outcome);
    else if (outcome.error) run.failed.push({ item: outcome.item, error: outcome.error });
    else run.left.push(outcome.item);
  }
  return { ...run, error: fatal };
}
