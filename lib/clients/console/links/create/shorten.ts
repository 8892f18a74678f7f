import type { Link } from '../../../../../lambdas/api/types.js';
import { formatLinkId, isCode, listLowerCases } from '../../../../../lambdas/contract/codes.js';
import { hasErrorCode } from '../../../sdk/errors.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import type { Session } from '../../session/session.js';
import { blankSettings, buildPatch, type Draft, type Edits } from '../edit/draft.js';
import { isSaved } from '../edit/merge.js';
import { toEdits } from './existing-link.js';
import { findDomain, toNamingFields, type Naming } from './naming-fields.js';

export interface ShortenForm {
  readonly draft: Draft;
  readonly naming: Naming;
}

/** The link is as the form asked, or the viewer has one that stands in the way and lacks some of what was `typed`. */
type Shortened =
  | { readonly outcome: 'created' | 'reused'; readonly link: Link }
  | { readonly outcome: 'in the way'; readonly link: Link; readonly typed: Edits; readonly aliases: string[] };

export const toRequest = ({ draft, naming }: ShortenForm) => ({
  url: '',
  ...buildPatch(blankSettings, draft),
  ...toNamingFields(naming),
});

export const listFreeAliases = (error: unknown): string[] =>
  (hasErrorCode(error, 'alias_conflict') && error.body.suggestions) || [];

/** The ids that a link with the typed alias can have. */
function listAliasIds({ domains }: Session, naming: Naming): string[] {
  const typed = naming.alias.trim().normalize('NFC');
  const codes = findDomain(domains, naming)?.ignore_case ? listLowerCases(typed) : [typed];
  return codes.filter(isCode).map((code) => formatLinkId(code, naming.domain || undefined));
}

/** If the link cannot be read, the error that it is in the way is still true. */
async function findOwnLink({ api, me }: Session, ids: readonly string[]): Promise<Link | undefined> {
  for (const id of ids) {
    const link = await api.getLink(id).catch(() => undefined);
    if (link) return link.owner === me.owner ? link : undefined;
  }
  return undefined;
}

export async function shorten(session: Session, form: ShortenForm, idempotencyKey: string): Promise<Shortened> {
  const body = toRequest(form);
  const typed: Edits = Object.fromEntries(Object.entries(form.draft).filter(([name]) => name in body));
  const aliasIds = listAliasIds(session, form.naming);
  let link: Link;
  try {
    link = await session.api.createLink(body, idempotencyKey);
  } catch (error) {
    const own = hasErrorCode(error, 'alias_conflict') && (await findOwnLink(session, aliasIds));
    if (!own) throw error;
    return { outcome: 'in the way', link: own, typed, aliases: listFreeAliases(error) };
  }
  if (!link.reused) return { outcome: 'created', link };

  if (body.external_id && aliasIds.length > 0 && !aliasIds.includes(link.id)) {
    throw new Error(`Your link ${describeLinkId(link.id)} has this external id already, so the alias was not used.`);
  }
  // The API returns a link only if it has the password that was sent, but overlooks most other settings.
  const unchecked = { ...typed, password: undefined };
  if (isSaved(link, toEdits(link, unchecked))) return { outcome: 'reused', link };
  return { outcome: 'in the way', link, typed: unchecked, aliases: [] };
}
