import { destinations, locateUrls, type LocatedUrl } from '../../contract/destinations.js';
import type { StoredSettings } from '../../contract/link-fields.js';
import { can } from '../../contract/permissions.js';
import type { Caller } from '../access/caller.js';
import { rehashPassword } from '../access/passwords.js';
import { LinkId } from '../codes/link-id.js';
import { ApiError, linkNotFound } from '../platform/api-error.js';
import { checkFutureExpiry } from '../platform/field-error.js';
import { checkConsistent } from './consistency.js';
import { externalIdConflict, type ExternalIds } from './external-ids.js';
import { getLinkId, isBlocked, isLink, type Link, type LinkState } from './link.js';
import { checkVersion, type Target } from './precondition.js';
import type { Intent, LinkStore } from './store.js';

const isHandover = (edits: Partial<LinkState>): boolean => Object.keys(edits).join() === 'owner';

function checkEditable(link: Link, edits: Partial<LinkState>): void {
  if (link.deleted_at) throw new ApiError('link_deleted', 'The link is deleted. Restore it first.');
  if (isBlocked(link)) throw new ApiError('link_blocked', 'The link is blocked. An admin must clear it first.');
  if (edits.expires_at !== link.expires_at) checkFutureExpiry(edits.expires_at);
  checkConsistent({ ...link, ...edits }, edits);
}

/** Reads and changes a link for a caller. A link that the caller may not access is reported as not found. */
export class LinkEditor {
  constructor(
    private readonly links: LinkStore,
    /** Throws if any of the URLs is harmful. */
    private readonly screen: (urls: readonly LocatedUrl[], caller: Caller) => Promise<void>,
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
  async edit(target: Target, settings: Partial<StoredSettings>, password?: string | null): Promise<Link> {
    const edits = password === undefined ? settings : { ...settings, password_hash: await this.hash(target, password) };
    // A conflict runs the revision again, which must not buy another lookup.
    const screened = new Set<string>();
    return this.links.change(target.id, { action: 'updated', actor: target.caller }, async (link) => {
      await this.checkAllowed(link, target, 'updated', edits);
      // Otherwise a harmful link would have to go live to change hands.
      if (!isHandover(edits)) checkEditable(link, edits);
      const added = locateUrls(edits).filter(({ url }) => !destinations(link).includes(url));
      const unscreened = added.filter(({ url }) => !screened.has(url));
      await this.screen(unscreened, target.caller);
      for (const { url } of added) screened.add(url);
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

  /** Before the change reads the link, so that no other edit can come between that read and its write for so long. */
  private async hash(target: Target, password: string | null): Promise<string | undefined> {
    return password === null ? undefined : rehashPassword(password, (await this.get(target)).password_hash);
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
    return this.links.change(target.id, intent, (link) => this.checkAllowed(link, target, action, revise(link)));
  }

  /** Returns what was requested. */
  private async checkAllowed(link: Link, target: Target, action: Intent['action'], requested: Partial<LinkState>) {
    if (!can(target.caller, 'edit', link)) throw linkNotFound();
    const intent = { action, actor: target.caller };
    await checkVersion(this.links, link, { versions: target.versions, intent, requested });
    return requested;
  }
}
