import { UnavailableError } from './errors.js';
import { sleep } from './sleep.js';

/** A rate limit or an outage: the same request may succeed later. */
export interface RetryableError {
  readonly isRateLimit: boolean;
  readonly message: string;
  readonly retryAfter?: string;
}

export interface RetryOptions {
  /** The seconds that one request may wait in all. By default an hour for rate limits, and two minutes for outages. */
  readonly maxWait?: number;
  /** Called before each wait. */
  readonly onWait?: (error: RetryableError, seconds: number) => void;
}

/** Waiting for another retry would pass `maxWait`. The message is that of the last error. */
export class RetryBudgetError extends UnavailableError {
  constructor(
    readonly last: RetryableError,
    readonly maxWait: number,
  ) {
    super(last.message);
  }
}

/** The slowest rate limit is one create an hour. */
const DEFAULT_MAX_WAIT = { rateLimit: 3660, outage: 120 };
const MAX_BACKOFF_SECONDS = 10;

/** Waits between the retries of one request, with exponential back-off, until its time is used up. */
export class RetryBudget {
  private readonly waited = { rateLimit: 0, outage: 0 };
  private attempts = 0;

  constructor(
    private readonly options: RetryOptions,
    private readonly signal: AbortSignal,
  ) {}

  async wait(error: RetryableError): Promise<void> {
    const kind = error.isRateLimit ? 'rateLimit' : 'outage';
    const backoff = Math.min(MAX_BACKOFF_SECONDS, 0.25 * 2 ** this.attempts++);
    const seconds = Math.max(parseRetryAfter(error.retryAfter), backoff);
    const maxWait = this.options.maxWait ?? DEFAULT_MAX_WAIT[kind];
    this.waited[kind] += seconds;
    if (this.waited[kind] > maxWait) throw new RetryBudgetError(error, maxWait);
    this.options.onWait?.(error, seconds);
    await sleep(seconds * 1000 + Math.random() * 100, this.signal);
    this.signal.throwIfAborted();
  }
}

/** `Retry-After` is a number of seconds or a date. */
export function parseRetryAfter(retryAfter = ''): number {
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000 || 0;
}
