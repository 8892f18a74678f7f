import { mayManage, type Caller } from '../access/caller.js';
import { ApiError, linkNotFound } from '../platform/api-error.js';
import { isBlocked, isLink, type Link, type LinkSettings } from './link.js';
import type { Purges } from './purges.js';
import type { Intent, LinkStore, Revision } from './store.js';

/** A setting that is present but undefined goes back to its default. */
export type Edits = Partial<LinkSettings>;

const VISIBLE: readonly (keyof Edits)[] = ['url', 'expires_at', 'disabled', 'redirect_status', 'forward_query'];

export interface Target {
  readonly code: string;
  readonly caller: Caller;
  /** Act only if the link is at one of these versions. */
  readonly versions?: readonly number[];
}

export function checkFuture(expiresAt: string | undefined): void {
  if (expiresAt !== undefined && Date.parse(expiresAt) <= Date.now()) {
    throw new ApiError('invalid_request', `"expires_at" (${expiresAt}) is in the past. Send a time in the future.`);
  }
}

/** What owners, and admins in their place, do with links. */
export class LinkEditor {
  constructor(
    private readonly links: LinkStore,
    private readonly purges: Purges,
    /** Throws if a URL is harmful. */
    private readonly screen: (url: string) => Promise<void>,
  ) {}

  async get({ code, caller }: Target): Promise<Link> {
    const link = await this.links.get(code);
    if (!isLink(link) || !mayManage(caller, link)) throw linkNotFound();
    return link;
  }

  async edit(target: Target, edits: Edits): Promise<Link> {
    const edited = await this.change(target, 'updated', async (link) => {
      if (link.deleted_at) throw new ApiError('link_deleted', 'The link is deleted. Restore it first.');
      if (isBlocked(link)) throw new ApiError('link_blocked', 'The link is blocked. An admin must clear it first.');
      if (edits.expires_at !== link.expires_at) checkFuture(edits.expires_at);
      if (edits.url === undefined || edits.url === link.url) return edits;
      await this.screen(edits.url);
      return link.moderation === 'clear' ? { ...edits, moderation: undefined } : edits;
    });
    if (VISIBLE.some((name) => name in edits)) await this.purge(target, edits.disabled === true);
    return edited;
  }

  async delete(target: Target): Promise<void> {
    await this.change(target, 'deleted', (link) => ({ deleted_at: link.deleted_at ?? new Date().toISOString() }));
    await this.purge(target, true);
  }

  async restore(target: Target): Promise<Link> {
    const restored = await this.change(target, 'restored', () => ({ deleted_at: undefined }));
    await this.purge(target, false);
    return restored;
  }

  private change({ code, caller, versions }: Target, action: Intent['action'], revise: Revision): Promise<Link> {
    return this.links.change(code, { action, actor: caller }, (link) => {
      if (!mayManage(caller, link)) throw linkNotFound();
      if (versions && !versions.includes(link.version)) {
        throw new ApiError(
          'precondition_failed',
          `If-Match is stale: the link's ETag is now "${link.version}". Read it again, then repeat the change.`,
        );
      }
      return revise(link);
    });
  }

  private purge({ code, caller }: Target, stopsLink: boolean): Promise<void> {
    return this.purges.request([code], { takedown: stopsLink && caller.role === 'admin' });
  }
}
