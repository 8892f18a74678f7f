import { setTimeout as sleep } from 'node:timers/promises';
import { isRateLimit } from './api-error.js';
import { getTimeLeft } from './timeout.js';

const ATTEMPTS = 5;
const LAST_START_MS = 10_000;

/** From then on, background work starts nothing new, so that what is under way can end and be recorded. */
export const isShortOfTime = (): boolean => getTimeLeft() < LAST_START_MS;

/**
 * For background work that is safe to repeat. The SDK stops its own retries when many calls fail, and a failed step
 * waits for seconds, so without this a partial outage would all but stop the work.
 */
export async function retryBriefly<Result>(work: (isRetry: boolean) => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(attempt > 1);
    } catch (error) {
      if (attempt === ATTEMPTS || isRateLimit(error) || isShortOfTime()) throw error;
      await sleep(Math.random() * 10 * 2 ** attempt);
    }
  }
}
