import type { Link } from '../../../../lambdas/api/types.js';
import { hasEnded, isLiveStatus, linkStatuses, type Lifetime } from '../../../../lambdas/contract/link-status.js';
import { RowError } from '../errors.js';
import { ask } from '../questions.js';
import { isBlank, normaliseCell } from './scalars.js';

/** Other products' words. An archived or hidden link still redirects there. */
const otherStatuses: Partial<Record<Link['status'], RegExp>> = {
  active: /^(enabled|live|archived|hidden)$/,
  disabled: /^(inactive|deactivated|paused)$/,
};

export function parseStatus(cell: string): Link['status'] | undefined {
  const word = normaliseCell(cell);
  const status = linkStatuses.find((each) => each === word || otherStatuses[each]?.test(word));
  if (status ?? isBlank(cell)) return status;
  const advice = ask('Is the column "status" about something other than links?', [
    ['Yes, ignore it', { ignore: ['status'] }],
  ]);
  throw new RowError(`is not one of ${linkStatuses.join(', ')}.`, advice);
}

/** A link that did not redirect in the old system is created disabled, unless its own settings keep it down here too. */
function needsDisabling(status: Link['status'], lifetime: Lifetime): boolean {
  if (status === 'expired') return !hasEnded(lifetime);
  if (status === 'scheduled') return !lifetime.starts_at;
  return !isLiveStatus(status);
}

/**
 * What a row's status asks for. Undefined means that the row does not say.
 *
 * @param listed An export's `statuses`. They start with `status`, unless someone has edited that cell.
 */
export function toSwitches(status: Link['status'] | undefined, listed: readonly string[], lifetime: Lifetime) {
  const isListed = status === listed[0] || status === 'deleted' || status === 'blocked';
  const isDown = status && needsDisabling(status, lifetime);
  return {
    disabled: isListed && listed.length > 0 ? listed.includes('disabled') : isDown,
    deleted: status === 'deleted' || undefined,
    blocked: status === 'blocked' || listed.includes('blocked'),
    flagged: status === 'flagged' || listed.includes('flagged'),
  };
}
