import { isDeepStrictEqual } from 'node:util';
import { verifyPassword } from '../access/passwords.js';
import { externalIdConflict } from './external-ids.js';
import { isLink, isLive, type Link, type LinkItem, type LinkState } from './link.js';

interface Wanted {
  readonly draft: LinkState;
  /** With it, the draft's hash is only a placeholder. */
  readonly password?: string;
}

/** Besides `url`, what decides where a visitor ends up. */
export function describeRouting(link: LinkState): unknown[] {
  const { starts_at, before_url, expired_url, rules, split, max_clicks, password_hash } = link;
  return [starts_at, before_url, expired_url, rules, split, max_clicks, password_hash && 'password'];
}

const hasWantedPassword = async (link: Link, { password }: Wanted): Promise<boolean> =>
  password === undefined || verifyPassword(password, link.password_hash);

/** The item, if a create may return it in place of a new link: it must treat visitors as that link would. */
export async function findReusable(item: LinkItem | undefined, wanted: Wanted): Promise<Link | undefined> {
  const { draft } = wanted;
  if (!isLink(item) || item.owner !== draft.owner || item.url !== draft.url || !isLive(item)) return undefined;
  const isAlike = isDeepStrictEqual(describeRouting(item), describeRouting(draft));
  return isAlike && (await hasWantedPassword(item, wanted)) ? item : undefined;
}

/** Throws unless a create may return the link that already has its external id. */
export async function checkHolder(holder: Link, wanted: Wanted): Promise<void> {
  const { url, password_hash, max_clicks } = wanted.draft;
  if (holder.url !== url)
    throw externalIdConflict(holder, 'which has another URL. Change that link, or use another id');
  if (holder.deleted_at) throw externalIdConflict(holder, 'which is deleted. Restore that link, or use another id');
  const isOpen = (password_hash && !holder.password_hash) || (max_clicks && holder.max_clicks !== max_clicks);
  if (isOpen || !(await hasWantedPassword(holder, wanted))) {
    throw externalIdConflict(holder, 'which lacks this password or click limit. Change that link, or use another id');
  }
}
