import { sleep } from '../../sdk/sleep.js';

/** An item on its way. Whoever sends it calls `resolve`. */
export interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

export const CONCURRENT_BATCHES = 3;
const GATHER_MS = 10;

interface Options<Item> {
  readonly signal?: AbortSignal;
  readonly senders?: number;
  /** The share of one request that an item takes. */
  readonly weigh: (item: Item) => number;
}

/** Gathers single items into requests for many. */
export function createBatcher<Item, Result>(
  send: (batch: Waiting<Item, Result>[]) => Promise<void>,
  { signal, senders = CONCURRENT_BATCHES, weigh }: Options<Item>,
): (item: Item) => Promise<Result> {
  const queue: Waiting<Item, Result>[] = [];

  async function drain(): Promise<void> {
    senders--;
    do {
      await sleep(GATHER_MS);
      let weight = 0;
      const full = queue.findIndex(({ item }, index) => (weight += weigh(item)) > 1.001 && index > 0);
      const batch = queue.splice(0, full < 0 ? queue.length : full);
      try {
        signal?.throwIfAborted();
        if (batch.length > 0) await send(batch);
      } catch (error) {
        for (const { reject } of [...batch, ...queue.splice(0)]) reject(error);
      }
    } while (queue.length > 0);
    senders++;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      queue.push({ item, resolve, reject });
      if (senders > 0) void drain();
    });
}
