import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR_SECONDS } from '../../contract/time.js';
import type { RateLimiter } from '../access/rate-limiter.js';

/** Google allows a project 6,000 lookups a minute. This rate and the largest burst stay under that. */
const PER_SECOND = 88;

/** Batches and the rescan leave most of the bucket to single requests, so that an import does not hold those up. */
const BURSTS = { single: 600, bulk: 200 };

export type LookupKind = keyof typeof BURSTS;

/** Resolves when a Web Risk lookup may be made. Past Google's quota, lookups would fail and links go unchecked. */
export type LookupPace = (kind: LookupKind) => Promise<void>;

export const paceLookups =
  (limiter: Pick<RateLimiter, 'take'>): LookupPace =>
  async (kind) => {
    let seconds: number;
    while ((seconds = await limiter.take('web-risk', PER_SECOND * HOUR_SECONDS, BURSTS[kind])) > 0)
      await sleep(seconds * 1000);
  };
