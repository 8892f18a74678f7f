import { destinations } from '../../contract/destinations.js';
import type { StoredSettings } from '../../contract/link-fields.js';
import { can } from '../../contract/permissions.js';
import type { Caller } from '../access/caller.js';
import { hashPassword, verifyPassword } from '../access/passwords.js';
import { LinkId } from '../codes/link-id.js';
import { ApiError, linkNotFound } from '../platform/api-error.js';
import { checkConsistent } from './consistency.js';
import { externalIdConflict, type ExternalIds } from './external-ids.js';
import { getLinkId, isBlocked, isLink, type Link, type LinkState } from './link.js';
import { checkVersion, type Target } from './precondition.js';
import type { Intent, LinkStore } from './store.js';

export function checkFuture(expiresAt: string | undefined): void {
  if (expiresAt !== undefined && Date.parse(expiresAt) <= Date.now()) {
    throw new ApiError('invalid_request', `"expires_at" (${expiresAt}) is in the past. Send a time in the future.`);
  }
}

const isHandover = (edits: Partial<LinkState>): boolean => Object.keys(edits).join() === 'owner';

function checkEditable(link: Link, edits: Partial<LinkState>): void {
  if (link.deleted_at) throw new ApiError('link_deleted', 'The link is deleted. Restore it first.');
  if (isBlocked(link)) throw new ApiError('link_blocked', 'The link is blocked. An admin must clear it first.');
  if (edits.expires_at !== link.expires_at) checkFuture(edits.expires_at);
  checkConsistent({ ...link, ...edits });
}

/** The same password keeps its hash, so that sending it again changes nothing. */
async function rehash({ password_hash }: Link, password: string | null): Promise<string | undefined> {
  if (password === null) return undefined;
  return (await verifyPassword(password, password_hash)) ? password_hash : hashPassword(password);
}

/** Reads and changes a link for a caller. A link that the caller may not access is reported as not found. */
export class LinkEditor {
  constructor(
    private readonly links: LinkStore,
    /** Throws if any of the URLs is harmful. */
    private readonly screen: (urls: readonly string[], caller: Caller) => Promise<void>,
    private readonly externalIds: ExternalIds,
  ) {}

  async get({ id, caller }: Target): Promise<Link> {
    const link = await this.links.get(id);
    if (!isLink(link) || !can(caller, 'read', link)) throw linkNotFound();
    return link;
  }

  /**
   * @param settings One that is present but undefined goes back to its default.
   * @param password Null removes it.
   */
  edit(target: Target, settings: Partial<StoredSettings>, password?: string | null): Promise<Link> {
    const intent = { action: 'updated', actor: target.caller } as const;
    // A conflict runs the revision again, which must not buy another lookup.
    const screened = new Set<string>();
    return this.links.change(target.id, intent, async (link) => {
      if (!can(target.caller, 'edit', link)) throw linkNotFound();
      const edits = password === undefined ? settings : { ...settings, password_hash: await rehash(link, password) };
      await this.checkAllowed(link, target, intent, edits);
      // Otherwise a harmful link would have to go live to change hands.
      if (!isHandover(edits)) checkEditable(link, edits);
      const added = destinations(edits).filter((url) => !destinations(link).includes(url));
      await this.screen(
        added.filter((url) => !screened.has(url)),
        target.caller,
      );
      for (const url of added) screened.add(url);
      await this.claimExternalId(link, { ...link, ...edits });
      return added.length > 0 && link.moderation === 'clear' ? { ...edits, moderation: undefined } : edits;
    });
  }

  async delete(target: Target): Promise<void> {
    await this.change(target, 'deleted', (link) => ({ deleted_at: link.deleted_at ?? new Date().toISOString() }));
  }

  restore(target: Target): Promise<Link> {
    return this.change(target, 'restored', () => ({ deleted_at: undefined }));
  }

  private async claimExternalId(link: Link, { owner, external_id }: LinkState): Promise<void> {
    if (external_id === undefined || (owner === link.owner && external_id === link.external_id)) return;
    const id = getLinkId(link);
    const claimed = await this.externalIds.claim({ owner, external_id }, { id, version: link.version + 1 });
    if (!(claimed instanceof LinkId) && claimed.code !== link.code) {
      throw externalIdConflict(claimed, 'and an owner can use it only once');
    }
  }

  private change(target: Target, action: Intent['action'], revise: (link: Link) => Partial<LinkState>): Promise<Link> {
    const intent = { action, actor: target.caller };
    return this.links.change(target.id, intent, async (link) => {
      const requested = revise(link);
      await this.checkAllowed(link, target, intent, requested);
      return requested;
    });
  }

  private async checkAllowed(
    link: Link,
    { caller, versions }: Target,
    intent: Intent,
    requested: Partial<LinkState>,
  ): Promise<void> {
    if (!can(caller, 'edit', link)) throw linkNotFound();
    await checkVersion(this.links, link, { versions, intent, requested });
  }
}
