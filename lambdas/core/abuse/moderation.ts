import { isLink, type Link, type LinkState } from '../links/link.js';
import { checkVersion, staleVersion, type Target } from '../links/precondition.js';
import { linkNotFound } from '../platform/api-error.js';
import type { AbuseStores } from './stores.js';
import { checkBlocklist, type Threat } from './threats.js';

type State = NonNullable<LinkState['moderation']>;

export interface Ruling {
  readonly state: State | 'dismissed';
  readonly reason?: string;
  /** The ids of the reports to close. By default, all that are open. */
  readonly reports?: readonly string[];
}

/** Each step is idempotent, so a retry finishes the work. */
export function moderateLink(stores: AbuseStores, target: Target, { state, reason, reports }: Ruling): Promise<Link> {
  return stores.reports.closeAfter(target.id, reports, () =>
    state === 'dismissed' ? readSeen(stores, target) : rule(stores, target, state, reason),
  );
}

async function readSeen({ links }: AbuseStores, { id, versions }: Target): Promise<Link> {
  const link = await links.get(id);
  if (!isLink(link)) throw linkNotFound();
  if (versions && !versions.includes(link.version)) throw staleVersion(link);
  return link;
}

function rule(
  stores: AbuseStores,
  { id, caller, versions }: Target,
  state: State,
  reason: string | undefined,
): Promise<Link> {
  const { links, cleared } = stores;
  const intent = { action: 'moderated', actor: caller, reason } as const;
  return links.change(id, intent, async (link) => {
    const requested = { moderation: state, threat: await findThreat(stores, link, state) };
    await checkVersion(links, link, { versions, intent, requested });
    if (state === 'clear') await cleared.add(link);
    return requested;
  });
}

/** Only `clear` overrules the blocklist and Web Risk. A flag must not open a link that either of them has closed. */
async function findThreat({ blocklist }: AbuseStores, link: Link, state: State): Promise<Threat> {
  if (state === 'clear') return undefined;
  if (state === 'blocked') return link.threat;
  return checkBlocklist({ ...link, moderation: state }, await blocklist.domains());
}
