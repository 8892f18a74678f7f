import { ACCESS_CACHE_SECONDS, lifetimes, PURGE_DELAY_SECONDS } from '../../../lambdas/contract/lifetimes.js';

/** Seconds that each step may take. */
export const deadlines = {
  cache: 10,
  /** Once the hour's budget is spent, an owner's edit waits for the next minute's wildcard. */
  edit: lifetimes.edge + PURGE_DELAY_SECONDS + 10,
  /** Shorter than the default lifetime of the copy that was just cached, so that only a purge can pass the step. */
  takedown: lifetimes.edge - 15,
  dax: 60,
  revoke: ACCESS_CACHE_SECONDS + 10,
  /** The aggregator's window is 30 s, and CloudFront's log arrives some seconds late. */
  count: 180,
};

export type Deadlines = typeof deadlines;
