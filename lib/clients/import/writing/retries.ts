import type { ApiClient } from '../../sdk/api-client.js';
import { UnavailableError } from '../../sdk/errors.js';

interface RetryBudget {
  wait(error: { isRateLimit: boolean; message: string; retryAfter?: string }): Promise<void>;
}

/** A client that has a retry budget decides how long a batch's unfinished items may wait. */
export type ImportClient = ApiClient & { createRetryBudget?(): RetryBudget };

const MAX_OUTAGE_RETRIES = 5;

/** Ends early if the signal aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', wake);
  });
}

export function createRetryBudget(client: ImportClient, signal?: AbortSignal): RetryBudget {
  let outages = 0;
  return (
    client.createRetryBudget?.() ?? {
      async wait({ isRateLimit, message, retryAfter }) {
        if (!isRateLimit && ++outages > MAX_OUTAGE_RETRIES) throw new UnavailableError(message);
        await sleep(1000 * (Number(retryAfter) || 2 ** outages), signal);
      },
    }
  );
}
