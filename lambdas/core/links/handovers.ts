// A click belongs to whoever owned the link at its time. Going by the owner of the moment would give a batch that is
// delivered twice to two owners, and a backlog to the wrong one.
import { MAX_CLICK_DELAY_MS } from '../../contract/click-log.js';
import type { Link, Ownership } from './link.js';

const MOST_KEPT = 20;

/** The link's `handovers` once its present owner has given it up. */
export function addHandover({ owner, tags, external_id, handovers = [] }: Link, now = Date.now()): Link['handovers'] {
  const recent = handovers.filter(({ until }) => until > now - MAX_CLICK_DELAY_MS);
  return [...recent, { owner, tags, external_id, until: now }].slice(-MOST_KEPT);
}

/** A former owner gets the tags and the external id that they left, and never those of the next. */
export const findOwnershipAt = (link: Ownership & Pick<Link, 'handovers'>, time: number): Ownership =>
  link.handovers?.find(({ until }) => time < until) ?? link;
