import { MAX_RECEIVES } from './messages.js';
import { DAY_SECONDS } from './time.js';

/** How long each layer may keep a link, in seconds. */
export const lifetimes = {
  /** Only 301 and 308 are cached by browsers. */
  browser: DAY_SECONDS,
  /** For what no purge keeps right, such as a static file. A redirect has `edgeCacheSeconds`, which defaults to this. */
  edge: 60,
  /** How much longer CloudFront may serve its copy while the origin fails. */
  edgeStale: 3600,
  memory: 2,
  dax: 5,
} as const;

export const MAX_EDGE_CACHE_SECONDS = DAY_SECONDS;

/** The redirects' cache policy. Its maximum also limits how long a stale copy is served. */
export const getEdgeCacheTtl = (edgeCacheSeconds: number = lifetimes.edge) =>
  ({ min: 0, default: 0, max: edgeCacheSeconds + lifetimes.edgeStale }) as const;

/** CloudFront's error-caching minimum by status. A cached 404 would hide a link that was just made. */
export const edgeErrorTtl: Readonly<Record<number, number>> = { 404: 0, 500: 1, 502: 1, 503: 1, 504: 1 };

/** A purge waits until the function's and DAX's caches have expired, or the edge would cache the old answer again. */
export const PURGE_DELAY_SECONDS = lifetimes.memory + lifetimes.dax + 1;

/** When a purge that was not done is delivered again. Any sooner, and it would use up its deliveries on one wildcard. */
export const PURGE_RETRY_SECONDS = 60;

const SQS_MAX_RECEIVES = 1000;

/** A purge is retried for as long as the copy that it must remove can be fresh, if SQS allows that many deliveries. */
export const countPurgeDeliveries = (edgeCacheSeconds: number = lifetimes.edge): number =>
  Math.min(Math.max(MAX_RECEIVES, Math.ceil(edgeCacheSeconds / PURGE_RETRY_SECONDS)), SQS_MAX_RECEIVES);

/** How long the token that an unlock gives is good for. */
export const UNLOCK_TOKEN_SECONDS = 30;

/** How long a browser that has unlocked a link gets through again, as the same click. */
export const REOPEN_SECONDS = 600;

/** How long an API instance trusts its copy of a key, the admin secret or the blocklist. */
export const ACCESS_CACHE_SECONDS = 5;

/** How long an instance trusts its copy of what an owner's webhooks want. Creating a webhook waits this long. */
export const SUBSCRIPTION_CACHE_SECONDS = 1;

/** How long a session from single sign-on lasts. */
export const SESSION_HOURS = 12;

/** How long a sign-in's cookie, and then its grant, is good for. */
export const SIGN_IN_SECONDS = 900;

/** How long a session or a personal key stays listed after it has expired or was revoked. */
export const ENDED_KEY_DAYS = { session: 1, personal: 30 } as const;
