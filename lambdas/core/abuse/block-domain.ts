import type { RescanMessage } from '../../contract/messages.js';
import { getLinkId, isLink, type Actor, type Link } from '../links/link.js';
import type { Queue } from '../platform/queue.js';
import { requestPasses } from './blocklist-passes.js';
import type { BlockedDomain } from './blocklist.js';
import { PendingUnblocks } from './pending-unblocks.js';
import { hasFinalRuling, isBlocklisted, type ThreatDependencies } from './threats.js';

interface Dependencies extends ThreatDependencies {
  readonly rescans: Queue<RescanMessage>;
}

/**
 * Adds a domain to the blocklist, and starts taking its links down. Each step is idempotent, so a retry finishes the work.
 *
 * @param reason Undefined keeps a stored one, and null removes it.
 */
export async function blockDomain(
  dependencies: Dependencies,
  domain: string,
  admin: Actor,
  reason?: string | null,
): Promise<BlockedDomain> {
  const { entry, version } = await dependencies.blocklist.add(domain, admin, reason);
  await requestPasses(dependencies.rescans, version);
  await cancelUnblocks(dependencies, { domain, version }, admin);
  return entry;
}

/** Gives a new version to each of the domain's links that the rescan is unblocking, so that its write fails. */
async function cancelUnblocks(
  { control, links }: Dependencies,
  { domain, version }: { domain: string; version: number },
  actor: Actor,
): Promise<void> {
  const pending = await new PendingUnblocks(control).list();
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
