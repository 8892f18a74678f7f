import type { Link } from '../../../../../lambdas/api/types.js';
import { linkFields } from '../../../../../lambdas/contract/link-fields.js';
import { describeDelay, isPermanent } from '../../../sdk/delay.js';
import { describeUnusedUrl } from '../../../sdk/unused-url.js';
import { toDraft } from './draft.js';
import { diffEdits, listChanged } from './merge.js';

/** Why visitors may not get what an edit has saved, or not yet. Undefined if they will. */
export function describeEffect(old: Link, saved: Link): string | undefined {
  const changes = diffEdits(old, toDraft(saved));
  const affectsVisitors =
    old.has_password !== saved.has_password || listChanged(changes).some((name) => linkFields[name].affectsVisitors);
  return describeUnusedUrl(changes, saved) ?? (affectsVisitors && isPermanent(old) ? describeDelay([old]) : undefined);
}
