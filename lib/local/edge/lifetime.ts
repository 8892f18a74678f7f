import type { CacheTtl } from '../blueprint.js';

/** In seconds from when a response was fetched. */
export interface Lifetime {
  readonly fresh: number;
  /** How long it may be served stale while the origin fails. */
  readonly usable: number;
}

const CACHED = [200, 203, 300, 301, 302];
const CACHED_WITH_HEADER = [307, 308];
// AWS's guide does not say whether a 410 is cached. The stand-in assumes the worse case, that it is.
const CACHED_ERRORS = [404, 410, 414, 500, 501, 502, 503, 504];
const CACHED_ERRORS_WITH_AGE = [400, 403, 405, 412, 415];
const ERRORS_THAT_HEED_NO_STORE = [404, 410, 414, 501];

export const errorMinimum = (status: number, errorTtl: Readonly<Record<number, number>>): number =>
  errorTtl[status] ?? 10;

/** How long CloudFront keeps a response, or undefined if it does not. */
export function computeLifetime(
  status: number,
  cacheControl: string,
  ttl: CacheTtl,
  errorTtl: Readonly<Record<number, number>>,
): Lifetime | undefined {
  const directives = new Map(
    cacheControl
      .split(',')
      .map((directive) => directive.trim().toLowerCase().split('=') as [string, string | undefined]),
  );
  const seconds = (name: string) =>
    /^\d+$/.test(directives.get(name) ?? '') ? Number(directives.get(name)) : undefined;
  const age = seconds('s-maxage') ?? seconds('max-age');
  const forbidden = ['no-store', 'no-cache', 'private'].some((name) => directives.has(name));

  if (status >= 400) {
    const cached = CACHED_ERRORS.includes(status) || (CACHED_ERRORS_WITH_AGE.includes(status) && age !== undefined);
    if (!cached || (forbidden && ERRORS_THAT_HEED_NO_STORE.includes(status))) return undefined;
    const fresh = Math.max(errorMinimum(status, errorTtl), Math.min(age ?? 0, ttl.max));
    return fresh > 0 ? { fresh, usable: fresh } : undefined;
  }
  if (!CACHED.includes(status) && !(CACHED_WITH_HEADER.includes(status) && cacheControl)) return undefined;
  const fresh = Math.max(ttl.min, forbidden ? 0 : Math.min(age ?? ttl.default, ttl.max));
  return fresh > 0 ? { fresh, usable: Math.min(fresh + (seconds('stale-if-error') ?? Infinity), ttl.max) } : undefined;
}
