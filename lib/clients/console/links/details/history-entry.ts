import type { HistoryPage } from '../../../../../lambdas/api/types.js';
import { nameActor } from '../../../sdk/text.js';
import { capitalised } from '../../format.js';

export type HistoryEntry = HistoryPage['history'][number];

const rulings: Partial<Record<string, string>> = { blocked: 'Blocked', flagged: 'Flagged', clear: 'Cleared' };

/** What happened, in a word or two. It stands for the fields that `listDetails` leaves out. */
export function describeAction({ action, changes }: HistoryEntry): string {
  const { moderation, threat, disabled, owner } = changes;
  const isAlone = Object.keys(changes).length === 1;
  if (action === 'moderated') return rulings[String(moderation?.to)] ?? (threat?.to ? 'Blocked' : 'Block lifted');
  if (action !== 'updated') return capitalised(action);
  if (isAlone && disabled) return disabled.to ? 'Disabled' : 'Enabled';
  return isAlone && owner ? 'Handed over' : 'Updated';
}

export function listDetails({ action, changes }: HistoryEntry) {
  const all = Object.entries(changes);
  const told = [
    'deleted_at',
    'moderation',
    'threat',
    ...(action === 'updated' && all.length === 1 ? ['disabled'] : []),
  ];
  return all.filter(([field]) => !told.includes(field));
}

/** The person or the key, with their team. */
export function describeActor({ actor, by, key_id }: HistoryEntry): string {
  if (by === 'rescan' && !key_id) return 'the automatic safety check';
  return nameActor(actor, by);
}
