import { LRUCache } from 'lru-cache';
import type { CacheTtl } from '../blueprint.js';
import { systemClock, type Clock } from '../clock.js';
import type { OriginResponse } from '../gateway/exchange.js';
import { computeLifetime, errorMinimum } from './lifetime.js';
import { pathMatcher } from './path-pattern.js';

export interface EdgeResponse {
  readonly response: OriginResponse;
  /** When the cached copy was fetched, in epoch milliseconds. Absent if the origin answered this very request. */
  readonly cachedAt?: number;
}

interface CachedResponse extends EdgeResponse {
  readonly cachedAt: number;
  readonly freshUntil: number;
  readonly usableUntil: number;
}

export interface Miss {
  readonly path: string;
  readonly method: string;
  readonly ttl: CacheTtl;
  readonly collapse: boolean;
  readonly fetch: () => Promise<OriginResponse>;
}

const ENTRY_OVERHEAD_BYTES = 500;

/** CloudFront's cache at one edge, keyed by the raw path. */
export class EdgeCache {
  private readonly entries: LRUCache<string, CachedResponse>;
  /** The origin requests that others wait for. */
  private readonly leaders = new Map<string, Promise<EdgeResponse>>();
  /** Origin requests in flight. An invalidation removes a request from here, so that its response is not cached. */
  private readonly inFlight = new Set<Miss>();

  constructor(
    private readonly errorTtl: Readonly<Record<number, number>>,
    private readonly clock: Clock = systemClock,
    maxBytes = 32 * 1024 * 1024,
  ) {
    this.entries = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: ({ response }, path) =>
        ENTRY_OVERHEAD_BYTES + path.length + JSON.stringify(response.headers).length + response.body.length,
    });
  }

  fresh(path: string): EdgeResponse | undefined {
    const entry = this.entries.get(path);
    return entry && this.clock.now() < entry.freshUntil ? entry : undefined;
  }

  /** Concurrent misses share the first one's response if it can be cached. Otherwise each makes its own request. */
  async fill(miss: Miss): Promise<EdgeResponse> {
    const { path } = miss;
    if (!miss.collapse) return this.refresh(miss);
    const leader = this.leaders.get(path);
    if (leader) return leader.then(() => this.fresh(path) ?? this.refresh(miss));
    const answer = this.refresh(miss).finally(() => this.leaders.delete(path));
    this.leaders.set(path, answer);
    return answer;
  }

  /** Takes a path, or a prefix followed by `*`. */
  invalidate(pattern: string): void {
    const isPrefix = pattern.endsWith('*');
    const matches = isPrefix ? pathMatcher(pattern) : (path: string) => path === pattern;
    for (const path of isPrefix ? [...this.entries.keys()].filter(matches) : [pattern]) this.entries.delete(path);
    for (const miss of this.inFlight) if (matches(miss.path)) this.inFlight.delete(miss);
  }

  private async refresh(miss: Miss): Promise<EdgeResponse> {
    const { path } = miss;
    const cachedAt = this.clock.now();
    this.inFlight.add(miss);
    const response = await miss.fetch();
    if (!this.inFlight.delete(miss)) return { response };

    const { status, headers } = response;
    const now = this.clock.now();
    const stale = status >= 500 ? this.entries.get(path) : undefined;
    if (stale && now < stale.usableUntil) {
      // A failing origin is not asked again for the error-caching minimum.
      const retryAt = Math.min(now + errorMinimum(status, this.errorTtl) * 1000, stale.usableUntil);
      this.entries.set(path, { ...stale, freshUntil: Math.max(retryAt, stale.freshUntil) });
      return stale;
    }

    const lifetime = computeLifetime(status, String(headers['cache-control'] ?? ''), miss.ttl, this.errorTtl);
    // The answer to a HEAD may lack the body that a GET needs. A redirect needs none.
    if (!lifetime || (miss.method === 'HEAD' && !headers.location)) {
      this.entries.delete(path);
    } else {
      // The origin computed a lifetime no earlier than the request, so it counts from then. An error's counts from now.
      const from = status >= 500 ? now : cachedAt;
      const [freshUntil, usableUntil] = [from + lifetime.fresh * 1000, from + lifetime.usable * 1000];
      this.entries.set(path, { response, cachedAt, freshUntil, usableUntil });
    }
    return { response };
  }
}
