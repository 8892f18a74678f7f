import type { Link, LinkState } from '../links/link.js';
import type { LinkStore } from '../links/store.js';
import { ApiError } from '../platform/api-error.js';
import { countMetric, logger } from '../platform/telemetry.js';
import { findCoveringDomain } from './domains.js';

export type Threat = LinkState['threat'];

const RESCAN = { owner: 'rescan' };

const REASONS = {
  blocklist: "The destination's domain is on the blocklist.",
  web_risk: 'Google Web Risk lists the destination as likely harmful.',
  none: 'The destination is no longer listed.',
};

/** An admin has cleared or blocked this URL, which the rescan does not overrule. */
export const hasFinalRuling = (link: LinkState): boolean =>
  link.moderation === 'clear' || link.moderation === 'blocked';

/** The link's threat as far as the blocklist can tell. */
export function checkBlocklist(link: Link, domains: ReadonlySet<string>): Threat {
  if (link.threat === 'web_risk' || hasFinalRuling(link)) return link.threat;
  return findCoveringDomain(domains, link.url) === undefined ? undefined : 'blocklist';
}

/** Records what a check of `checked` found, unless its URL or ruling has changed since. True if the link has it now. */
export async function recordThreat(links: LinkStore, checked: Link, threat: Threat): Promise<boolean> {
  const intent = { action: 'moderated', actor: RESCAN, reason: REASONS[threat ?? 'none'] } as const;
  try {
    const link = await links.change(checked.code, intent, (current) =>
      current.url === checked.url && current.threat === checked.threat && !hasFinalRuling(current) ? { threat } : {},
    );
    if (link.threat !== threat) return false;
  } catch (error) {
    if (error instanceof ApiError && error.code === 'link_not_found') return false;
    throw error;
  }
  logger.info(threat ? 'A link was blocked' : 'A link was unblocked', { code: checked.code, threat });
  if (threat) countMetric('LinkBlocked');
  return true;
}
