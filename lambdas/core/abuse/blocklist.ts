import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { limits } from '../../contract/limits.js';
import { ApiError } from '../platform/api-error.js';
import { partitionQuery } from '../platform/partition.js';
import type { Table } from '../platform/table.js';
import { ttlCache } from '../platform/ttl-cache.js';
import { findCoveringDomain } from './domains.js';

export interface BlockedDomain {
  readonly domain: string;
  readonly reason?: string;
  readonly added_at: string;
  readonly added_by: string;
}

const BLOCKLIST = 'blocklist';

/** Domains that no link may point at. Each instance holds the whole list, so a create reads nothing. */
export class Blocklist {
  private readonly cached = ttlCache(1, ACCESS_CACHE_SECONDS, () => this.domains());

  constructor(private readonly control: Table) {}

  /** In alphabetical order. */
  list(): Promise<BlockedDomain[]> {
    return this.control.queryAll<BlockedDomain>(partitionQuery(BLOCKLIST));
  }

  async domains(): Promise<ReadonlySet<string>> {
    return new Set((await this.list()).map(({ domain }) => domain));
  }

  /** The listed domain that covers `url`, from a list a few seconds old. */
  async findListedDomain(url: string): Promise<string | undefined> {
    return findCoveringDomain(await this.cached.forceFetch(BLOCKLIST), url);
  }

  async add(entry: BlockedDomain): Promise<void> {
    const domains = await this.domains();
    if (domains.size >= limits.blockedDomains && !domains.has(entry.domain)) {
      throw new ApiError('blocklist_full', `The blocklist holds ${limits.blockedDomains} domains. Remove one first.`);
    }
    await this.control.put({ pk: BLOCKLIST, sk: entry.domain, ...entry });
    this.cached.clear();
  }

  async remove(domain: string): Promise<void> {
    await this.control.delete({ pk: BLOCKLIST, sk: domain });
    this.cached.clear();
  }
}
