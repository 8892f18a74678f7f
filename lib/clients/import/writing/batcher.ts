import type { BatchItem, BatchResults } from '../../../../lambdas/api/types.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import { createRetryBudget, sleep, type ImportClient } from './retries.js';

type Result = BatchResults['results'][number];

interface Waiting {
  readonly item: BatchItem;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

export const CONCURRENT_BATCHES = 3;
const GATHER_MS = 20;
const encoder = new TextEncoder();

/** Sends single creates as batches. Every item must have an alias, which is what makes it safe to send again. */
export class Batcher {
  private readonly queue: Waiting[] = [];
  private senders = 0;

  constructor(
    private readonly client: ImportClient,
    private readonly signal?: AbortSignal,
  ) {}

  /** The result is never a 429 or a 503, because those are retried. */
  create(item: BatchItem & { alias: string }): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      if (this.senders < CONCURRENT_BATCHES) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.senders++;
    do {
      await sleep(GATHER_MS);
      const batch = this.take();
      await this.send(batch).catch((error: unknown) => batch.forEach(({ reject }) => reject(error)));
    } while (this.queue.length > 0);
    this.senders--;
  }

  /** A hundred long URLs would not fit in one body. */
  private take(): Waiting[] {
    let bytes = 100;
    const tooMany = this.queue.findIndex(({ item }, index) => {
      bytes += encoder.encode(JSON.stringify(item)).length + 1;
      return index === limits.batch || (index > 0 && bytes > limits.bodyBytes);
    });
    return this.queue.splice(0, tooMany < 0 ? this.queue.length : tooMany);
  }

  private async send(batch: readonly Waiting[]): Promise<void> {
    let retries = createRetryBudget(this.client, this.signal);
    for (let left = batch; left.length > 0;) {
      this.signal?.throwIfAborted();
      const { results, retryAfter } = await this.client.createLinks(left.map(({ item }) => item));
      const again = left.filter(({ resolve }, index) => {
        const result = results[index];
        if (result && !isRetryable(result)) resolve(result);
        return !result || isRetryable(result);
      });
      if (again.length === 0) return;
      if (again.length < left.length) retries = createRetryBudget(this.client, this.signal);
      const retryable = results.find(isRetryable);
      const message = retryable && 'message' in retryable ? retryable.message : 'The service left items unanswered.';
      await retries.wait({ isRateLimit: retryable?.status === 429, message, retryAfter });
      left = again;
    }
  }
}

const isRetryable = ({ status }: Result): boolean => status === 429 || status === 503;
