import { setTimeout as sleep } from 'node:timers/promises';
import { CommandError } from '../../terminal/errors.js';
import { note } from '../../terminal/output.js';

export interface Setback {
  /** A rate limit, which ends at a known time. Anything else is an outage. */
  readonly limited: boolean;
  readonly reason: string;
  readonly retryAfter?: string;
}

/** The slowest limit is one create an hour. */
const DEFAULT_SECONDS = { limit: 3660, outage: 120 };
const LONGEST_BACKOFF_SECONDS = 10;

let quietUntil = 0;

/** How long one piece of work waits out setbacks before it gives up. */
export class Patience {
  private readonly waited = { limit: 0, outage: 0 };
  private attempts = 0;

  constructor(
    private readonly maxWait: number | undefined,
    private readonly signal: AbortSignal,
  ) {}

  async wait({ limited, reason, retryAfter }: Setback): Promise<void> {
    const kind = limited ? 'limit' : 'outage';
    const backoff = Math.min(LONGEST_BACKOFF_SECONDS, 0.25 * 2 ** this.attempts++);
    const seconds = Math.max(secondsOf(retryAfter), backoff);
    const allowed = this.maxWait ?? DEFAULT_SECONDS[kind];
    this.waited[kind] += seconds;
    if (this.waited[kind] > allowed) {
      throw new CommandError(`${reason} Gave up rather than wait over ${allowed} s (see --max-wait).`, 'unavailable');
    }
    // Many requests meet the same setback at once. One line speaks for them all.
    if (Date.now() >= quietUntil) {
      quietUntil = Date.now() + 15_000;
      note(`${reason} Waiting ${Math.ceil(seconds)} s.`);
    }
    await sleep(seconds * 1000 + Math.random() * 100, undefined, { signal: this.signal });
  }
}

/** `Retry-After` is a number of seconds or a date. */
function secondsOf(retryAfter = ''): number {
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000 || 0;
}
