import { randomBytes } from 'node:crypto';
import { SHARE_ID_PREFIX, SHARE_KEY_PREFIX } from '../../contract/shares.js';
import type { KeyHolder } from '../access/caller.js';
import { isLink, type Link, type LinkItem } from '../links/link.js';

/** A link as it was when it was shared. */
export interface SharedLink {
  /** `LinkId.key`. */
  readonly code: string;
  /** The time of its latest handover, if it has had one. */
  readonly handed_over_at?: number;
}

/** An item of the control table. It has either `link` or `tag`. */
export interface Share {
  readonly id: string;
  readonly owner: string;
  readonly link?: SharedLink;
  readonly tag?: string;
  readonly name?: string;
  /** The key has 192 random bits, so a fast hash is enough. */
  readonly hash: string;
  readonly created_at: string;
  readonly created_by: KeyHolder;
  readonly expires_at?: string;
  readonly ended_at?: string;
  readonly ttl?: number;
}

/** A share that works, with its link as that is now. */
export interface OpenShare extends Omit<Share, 'link'> {
  readonly link?: Link;
}

const ID = new RegExp(`^${SHARE_ID_PREFIX}[\\da-f]{20}$`);

export const isShareId = (id: string): boolean => ID.test(id);

/** The key holds the id, by which its item is found. */
export function createShareKey(): { id: string; key: string } {
  const name = randomBytes(10).toString('hex');
  return { id: SHARE_ID_PREFIX + name, key: `${SHARE_KEY_PREFIX}${name}_${randomBytes(24).toString('hex')}` };
}

/** A link always keeps its latest handover, so this differs for good after another. */
export const toSharedLink = ({ code, handovers }: Link): SharedLink => ({
  code,
  handed_over_at: handovers?.at(-1)?.until,
});

export const hasExpired = ({ expires_at }: Share): boolean =>
  expires_at !== undefined && Date.parse(expires_at) <= Date.now();

/** Undefined if it no longer works. A link's share ends with a handover, even if the link comes back. */
export function toOpenShare(share: Share, links: ReadonlyMap<string, LinkItem>): OpenShare | undefined {
  if (share.ended_at || hasExpired(share)) return undefined;
  if (!share.link) return { ...share, link: undefined };
  const link = links.get(share.link.code);
  if (!isLink(link) || link.owner !== share.owner) return undefined;
  return toSharedLink(link).handed_over_at === share.link.handed_over_at ? { ...share, link } : undefined;
}
