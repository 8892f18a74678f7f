import type { Link } from '../../../../../lambdas/api/types.js';
import { affectsVisitors, type ShownSettingName } from '../../../../../lambdas/contract/link-fields.js';
import { hasTag } from '../../../../../lambdas/contract/search.js';
import { describeDelay, isPermanent } from '../../../sdk/delay.js';
import { describeUnusedUrl } from '../../../sdk/unused-url.js';
import { normaliseUrl } from '../../routing/typed-url.js';
import { diffSettings, toDraft, type Edits, type Settings } from './draft.js';

/** What `edits` would change, apart from the password and the spelling of URLs. */
export const diffEdits = (link: Link, edits: Edits): Partial<Settings> => diffSettings(link, edits, normaliseUrl);

export const listChanged = (changes: Partial<Settings>) => Object.keys(changes) as ShownSettingName[];

/** The edits that were made to `old`, for `newer`. They undo nothing of that version but a field that both changed. */
export function rebase(edits: Edits, old: Link, newer: Link): Edits {
  const changed: string[] = [...listChanged(diffEdits(old, edits)), 'password'];
  const rebased: Edits = Object.fromEntries(Object.entries(edits).filter(([name]) => changed.includes(name)));
  const { tags } = rebased;
  if (!tags) return rebased;
  const removed = old.tags.filter((tag) => !hasTag(tags.kept, tag));
  return { ...rebased, tags: { ...tags, kept: newer.tags.filter((tag) => !hasTag(removed, tag)) } };
}

/** Whether nothing is left to change. A new password cannot be compared, so it always is. */
export function isSaved(link: Link, edits: Edits): boolean {
  if (edits.password || (edits.password === null && link.has_password)) return false;
  return listChanged(diffEdits(link, edits)).length === 0;
}

/** Why visitors may not get what an edit has saved, or not yet. Undefined if they will. */
export function describeEffect(old: Link, saved: Link): string | undefined {
  const changes = diffEdits(old, toDraft(saved));
  const isNoticed = old.has_password !== saved.has_password || affectsVisitors(changes);
  return describeUnusedUrl(changes, saved) ?? (isNoticed && isPermanent(old) ? describeDelay([old]) : undefined);
}
