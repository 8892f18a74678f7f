import type { BatchItem } from '../../../../lambdas/api/types.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import { sendInRounds, type BatchResult, type Entry, type RetryingClient } from '../../sdk/batches.js';
import { sleep } from '../../sdk/sleep.js';

interface Waiting extends Entry {
  readonly resolve: (result: BatchResult) => void;
  readonly reject: (error: unknown) => void;
}

export const CONCURRENT_BATCHES = 3;
const GATHER_MS = 20;

/** Gathers single creates into batches. Every item must have an alias, which is what makes it safe to send again. */
export class Batcher {
  private readonly queue: Waiting[] = [];
  private senders = 0;

  constructor(
    private readonly client: RetryingClient,
    private readonly signal?: AbortSignal,
  ) {}

  create(item: BatchItem & { alias: string }): Promise<BatchResult> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      if (this.senders < CONCURRENT_BATCHES) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.senders++;
    do {
      await sleep(GATHER_MS);
      const batch = this.queue.splice(0, limits.batch);
      await this.send(batch).catch((error: unknown) => batch.forEach(({ reject }) => reject(error)));
    } while (this.queue.length > 0);
    this.senders--;
  }

  private async send(batch: readonly Waiting[]): Promise<void> {
    const rounds = sendInRounds(this.client, batch);
    do {
      for (const { result, resolve } of batch) if (result) resolve(result);
      this.signal?.throwIfAborted();
    } while (!(await rounds.next()).done);
  }
}
