import type { Link, Ruling } from '../../../../lambdas/api/types.js';
import { describeDelay } from '../../sdk/delay.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { capitalised, formatList } from '../format.js';

export const rulings = {
  dismissed: { verb: 'Dismiss', icon: 'close', effect: 'For a false report. The link stays as it is.' },
  blocked: {
    verb: 'Block',
    icon: 'ban',
    effect: 'Visitors are told that the link is gone. Its owner cannot undo that.',
  },
  flagged: {
    verb: 'Flag',
    icon: 'flag',
    effect: 'Visitors see a warning, and may go on. A link that the blocklist or Web Risk blocks stays blocked.',
  },
  clear: {
    verb: 'Clear',
    icon: 'check',
    effect:
      'Any block or flag is lifted. Until it gets a new destination, the link is exempt from the blocklist and the rescan, even if its domain is blocked later.',
  },
} as const;

export const rulingStates = Object.keys(rulings) as Ruling['state'][];

/** A ruling is only one of the things that decide a status, so the message tells them apart. */
export function describeOutcome(state: Ruling['state'], link: Link): string {
  const name = describeLinkId(link.id);
  const all = formatList(link.statuses);
  if (state === 'dismissed') return `Dismissed. ${name} is still ${all}.`;
  if (state === 'clear') return `Cleared ${name}. It is ${link.status === 'active' ? '' : 'still '}${all}.`;
  if (state === 'flagged' && link.statuses.includes('blocked')) {
    return `${name} stays blocked: the blocklist or Web Risk lists its destination, and a flag does not lift that.`;
  }
  const others = link.statuses.filter((status) => status !== state);
  const done =
    others.length > 0
      ? `${capitalised(state)} ${name}. It is still ${formatList(others)}.`
      : `${name} is now ${state}.`;
  return link.status === state ? `${done} ${describeDelay([link])}` : done;
}
