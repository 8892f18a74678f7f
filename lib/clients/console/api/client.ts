import type { Link, LinkPatch, NewLink, Ruling } from '../../../../lambdas/api/types.js';
import { ApiClient } from '../../sdk/api-client.js';
import { isBlocked } from '../../sdk/link-status.js';
import { createCache } from './cache.js';
import { linkQuery, pickNewer } from './queries.js';
import { sendWithFetch } from './fetch-transport.js';
import { RecentWrites } from './recent-writes.js';

/** The API client for one key. It records each link that it changes in `recent`. */
export class ConsoleClient extends ApiClient {
  readonly cache = createCache();
  readonly recent = new RecentWrites();

  /** @param onUnauthorized Called when the service no longer accepts the key. */
  constructor(key: string, onUnauthorized?: () => void) {
    super({ origin: location.origin, key }, async (request) => {
      const response = await sendWithFetch(request);
      if (response.status === 401) onUnauthorized?.();
      return response;
    });
  }

  override async createLink(body: NewLink, idempotencyKey: string): Promise<Link> {
    return this.record(await super.createLink(body, idempotencyKey));
  }

  override async editLink(id: string, body: LinkPatch, etag?: string): Promise<Link> {
    return this.record(await super.editLink(id, body, etag));
  }

  /** The API answers a delete without the link. If it cannot be read afterwards, it is deleted all the same. */
  async deleteKnownLink(link: Link): Promise<void> {
    await this.deleteLink(link.id);
    const assumed: Link = {
      ...link,
      status: 'deleted',
      blocked: isBlocked(link) || undefined,
      // Later than the version on screen, and no later than the real one.
      updated_at: new Date(Date.parse(link.updated_at) + 1).toISOString(),
    };
    this.record(await this.getLink(link.id).catch(() => assumed));
  }

  override async restoreLink(id: string): Promise<Link> {
    return this.record(await super.restoreLink(id));
  }

  override async eraseLink(id: string): Promise<void> {
    await super.eraseLink(id);
    this.recent.note(id, undefined);
  }

  override async moderateLink(id: string, body: Ruling, etag?: string): Promise<Link> {
    return this.record(await super.moderateLink(id, body, etag));
  }

  private record(link: Link): Link {
    this.recent.note(link.id, link);
    this.cache.setQueryData(linkQuery(this, link.id).queryKey, (known) => pickNewer(known, link));
    return link;
  }
}
