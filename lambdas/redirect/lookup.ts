import { lifetimes } from '../contract/lifetimes.js';
import type { LinkSource } from '../contract/link-source.js';
import type { LinkId } from '../core/codes/link-id.js';
import type { LinkItem } from '../core/links/link.js';
import type { TableReader } from '../core/platform/table.js';
import { withTimeout } from '../core/platform/timeout.js';
import { ttlCache } from '../core/platform/ttl-cache.js';
import type { GuardedDax } from './dax.js';

/** Leaves time to answer 503 within 2 s. */
const LOOKUP_MS = 1800;
const ITEMS_KEPT = 5000;
const MISSES_BEFORE_REMEMBERING = 10;

interface Found {
  readonly item: LinkItem;
  readonly source: LinkSource;
}

/** Finds a link's item in memory, DAX or DynamoDB. A failure is thrown, and never treated as "not found". */
export class Lookup {
  private readonly items = ttlCache<LinkItem>(ITEMS_KEPT, lifetimes.memory);
  private readonly misses = ttlCache<number>(ITEMS_KEPT, 1);

  constructor(
    private readonly table: TableReader,
    private readonly dax?: GuardedDax,
  ) {}

  async find(id: LinkId): Promise<Found | undefined> {
    const { key } = id;
    const cached = this.items.get(key);
    if (cached) return { item: cached, source: 'memory' };
    // A miss is not cached, so that a new link works on the next click. Only a flood of misses is, for one second.
    if ((this.misses.get(key) ?? 0) >= MISSES_BEFORE_REMEMBERING) return undefined;

    const start = Date.now();
    const found = await withTimeout(LOOKUP_MS, (signal) => this.read(id, signal));
    if (!found) {
      const misses = (this.misses.get(key) ?? 0) + 1;
      this.misses.set(key, misses, { noUpdateTTL: misses > 1 && misses !== MISSES_BEFORE_REMEMBERING });
      return undefined;
    }
    const other = this.items.get(key);
    if (other && other.version > found.item.version) return { item: other, source: 'memory' };
    // The entry's age counts from before the read, so that a slow read cannot keep it beyond the purge's delay.
    this.items.set(key, found.item, { start });
    return found;
  }

  private async read(id: LinkId, signal: AbortSignal): Promise<Found | undefined> {
    const answer = await this.dax?.find(id);
    if (answer?.item) return { item: answer.item, source: 'dax' };
    const item = await this.table.get<LinkItem>({ code: id.key }, signal);
    if (!this.dax) return item && { item, source: 'table' };
    return item && { item, source: answer ? 'table-after-dax-miss' : 'table-after-dax-failure' };
  }
}
