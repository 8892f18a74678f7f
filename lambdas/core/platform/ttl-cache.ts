import { LRUCache } from 'lru-cache';

/** A bounded cache whose entries last `seconds`. With `load`, `fetch` shares one load between concurrent callers. */
export function ttlCache<Value extends object | number>(
  max: number,
  seconds: number,
  load?: (key: string) => Promise<Value | undefined>,
): LRUCache<string, Value> {
  return new LRUCache<string, Value>({
    max,
    ttl: seconds * 1000,
    // Lambda freezes timers between requests, so read the wall clock every time.
    perf: { now: () => Date.now() },
    ttlResolution: 0,
    fetchMethod: load,
    ignoreFetchAbort: true,
  });
}
