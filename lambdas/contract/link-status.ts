/** Several statuses can hold at once. The first that holds is the link's `status`, and decides what visitors get. */
export const linkStatuses = ['deleted', 'blocked', 'disabled', 'expired', 'scheduled', 'flagged', 'active'] as const;
export type LinkStatus = (typeof linkStatuses)[number];

/** What ends or delays a link. */
export interface Lifetime {
  readonly starts_at?: string | null;
  readonly expires_at?: string | null;
  readonly max_clicks?: number | null;
  readonly used_clicks?: number;
}

/** The statuses that somebody has set. The others follow from the link's lifetime. */
type Switches = Readonly<Partial<Record<'deleted' | 'blocked' | 'disabled' | 'flagged', boolean>>>;

export const isUsedUp = (link: Lifetime): boolean => (link.used_clicks ?? 0) >= (link.max_clicks ?? Infinity);

export const hasEnded = (link: Lifetime, now = Date.now()): boolean =>
  isUsedUp(link) || Date.parse(link.expires_at ?? '') <= now;

/** Every status that holds, in the order of `linkStatuses`. A link is `active` if no other status holds. */
export function computeStatuses(link: Lifetime, switches: Switches, now = Date.now()): [LinkStatus, ...LinkStatus[]] {
  const expired = hasEnded(link, now);
  const scheduled = !expired && now < Date.parse(link.starts_at ?? '');
  const holds = { ...switches, expired, scheduled, active: false };
  const [first = 'active', ...others] = linkStatuses.filter((status) => holds[status]);
  return [first, ...others];
}

/** The statuses that a link from the API has at another time, or with an edited lifetime. */
export const predictStatuses = (link: Lifetime & { readonly statuses: readonly LinkStatus[] }, now = Date.now()) =>
  computeStatuses(link, Object.fromEntries(link.statuses.map((status) => [status, true])), now);

/** Whether visitors reach the link's `url` now or will, directly or through a warning page. */
export const isLiveStatus = (status: LinkStatus): boolean => ['active', 'flagged', 'scheduled'].includes(status);

/** Where a link sends everyone before its start or after its end, if its owner has named a place. */
export function findDetour(
  link: { readonly before_url?: string | null; readonly expired_url?: string | null },
  status: LinkStatus,
): Detour | undefined {
  if (status === 'scheduled' && link.before_url) return { variant: 'before', url: link.before_url };
  if (status === 'expired' && link.expired_url) return { variant: 'expired', url: link.expired_url };
  return undefined;
}

export interface Detour {
  readonly variant: 'before' | 'expired';
  readonly url: string;
}
