import type { Shard } from './batch.js';
import type { Click } from './click.js';
import { toUtcDate, type DayItemId } from './day-item.js';
import { groupBy } from './group-by.js';
import { EVERYONE, toOwnerScope } from './scope.js';

/** A batch's clicks for one day item. */
export interface ClickGroup extends DayItemId, Shard {
  /** In the shard's order. Repeats are among them, because the checkpoint must cover those too. */
  readonly clicks: Click[];
}

/** A click counts for everyone, for its link's owner if that is known, and for its link. */
const SCOPES: ((click: Click) => string | undefined)[] = [
  () => EVERYONE,
  ({ owner }) => (owner === undefined ? undefined : toOwnerScope(owner)),
  ({ key }) => key,
];

/** Sorts clicks by UTC day and by scope. */
export function groupClicks(shard: Shard, all: readonly Click[]): ClickGroup[] {
  const groups: ClickGroup[] = [];
  for (const [date, day] of groupBy(all, ({ time }) => toUtcDate(time))) {
    for (const [scope, clicks] of SCOPES.flatMap((toScope) => [...groupBy(day, toScope)])) {
      if (scope !== undefined) groups.push({ scope, date, clicks, ...shard });
    }
  }
  return groups;
}
