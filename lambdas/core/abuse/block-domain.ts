import { getLinkId, isLink, type Actor, type Link } from '../links/link.js';
import { requestPasses } from './blocklist-passes.js';
import type { BlockedDomain } from './blocklist.js';
import { listPendingUnblocks } from './pending-unblocks.js';
import type { AbuseStores } from './stores.js';
import { hasFinalRuling, isBlocklisted } from './threats.js';

/**
 * Adds a domain to the blocklist, and starts taking its links down. Each step is idempotent, so a retry finishes the work.
 *
 * @param reason Undefined keeps a stored one, and null removes it.
 */
export async function blockDomain(
  stores: AbuseStores,
  domain: string,
  admin: Actor,
  reason?: string | null,
): Promise<BlockedDomain> {
  const { entry, version } = await stores.blocklist.add(domain, admin, reason);
  await requestPasses(stores.rescans, version);
  await cancelUnblocks(stores, domain, version, admin);
  return entry;
}

/** Gives a new version to each of the domain's links that the rescan is unblocking, so that its write fails. */
async function cancelUnblocks(stores: AbuseStores, domain: string, version: number, actor: Actor): Promise<void> {
  const { control, links } = stores;
  const pending = await listPendingUnblocks(control);
  if (pending.length === 0) return;
  const isCovered = (link: Link) => isBlocklisted(link, new Set([domain])) && !hasFinalRuling(link);
  const covered = [...(await links.getMany(pending)).values()].filter(isLink).filter(isCovered);
  // The store writes an admin's change that has no effect only if its reason is new.
  const reason = `The destination's domain is on the blocklist, in version ${version} of the list.`;
  await links.changeMany(
    covered.map((link) => ({
      id: getLinkId(link),
      intent: { action: 'moderated', actor, reason },
      revise: (current) => (isCovered(current) ? { threat: current.threat ?? 'blocklist' } : {}),
    })),
  );
}
