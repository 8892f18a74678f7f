import type { StoredSettings } from '../../contract/link-fields.js';
import { can } from '../../contract/permissions.js';
import type { Caller } from '../access/caller.js';
import type { LinkId } from '../codes/link-id.js';
import { ApiError, linkNotFound } from '../platform/api-error.js';
import { destinations } from './destination.js';
import { isBlocked, isLink, type Link } from './link.js';
import type { Intent, LinkStore, Revision } from './store.js';

export interface Target {
  readonly id: LinkId;
  readonly caller: Caller;
  /** Act only if the link is at one of these versions. */
  readonly versions?: readonly number[];
}

export function checkFuture(expiresAt: string | undefined): void {
  if (expiresAt !== undefined && Date.parse(expiresAt) <= Date.now()) {
    throw new ApiError('invalid_request', `"expires_at" (${expiresAt}) is in the past. Send a time in the future.`);
  }
}

/** Reads and changes a link for a caller. A link that the caller may not access is reported as not found. */
export class LinkEditor {
  constructor(
    private readonly links: LinkStore,
    /** Throws if any of the URLs is harmful. */
    private readonly screen: (urls: readonly string[]) => Promise<void>,
  ) {}

  async get({ id, caller }: Target): Promise<Link> {
    const link = await this.links.get(id);
    if (!isLink(link) || !can(caller, 'read', link)) throw linkNotFound();
    return link;
  }

  /** @param edits A setting that is present but undefined goes back to its default. */
  edit(target: Target, edits: Partial<StoredSettings>): Promise<Link> {
    return this.change(target, 'updated', async (link) => {
      if (link.deleted_at) throw new ApiError('link_deleted', 'The link is deleted. Restore it first.');
      if (isBlocked(link)) throw new ApiError('link_blocked', 'The link is blocked. An admin must clear it first.');
      if (edits.expires_at !== link.expires_at) checkFuture(edits.expires_at);
      const added = destinations(edits).filter((url) => !destinations(link).includes(url));
      if (added.length === 0) return edits;
      await this.screen(added);
      return link.moderation === 'clear' ? { ...edits, moderation: undefined } : edits;
    });
  }

  async delete(target: Target): Promise<void> {
    await this.change(target, 'deleted', (link) => ({ deleted_at: link.deleted_at ?? new Date().toISOString() }));
  }

  restore(target: Target): Promise<Link> {
    return this.change(target, 'restored', () => ({ deleted_at: undefined }));
  }

  private change({ id, caller, versions }: Target, action: Intent['action'], revise: Revision): Promise<Link> {
    return this.links.change(id, { action, actor: caller }, (link) => {
      if (!can(caller, 'edit', link)) throw linkNotFound();
      if (versions && !versions.includes(link.version)) {
        throw new ApiError(
          'precondition_failed',
          `If-Match is stale: the link's ETag is now "${link.version}". Read it again, then repeat the change.`,
        );
      }
      return revise(link);
    });
  }
}
