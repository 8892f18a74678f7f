import { DAY_MS } from '../../contract/time.js';
import type { Shard } from './batch.js';
import { toUtcDate, type DayItemId } from './day-item.js';
import type { Click } from './click.js';
import { EVERYONE, toOwnerScope } from './scope.js';

/** A batch's clicks for one day item. */
export interface ClickGroup extends DayItemId, Shard {
  /** In the shard's order. Repeats are among them, because the checkpoint must cover those too. */
  readonly clicks: Click[];
}

/** Sorts clicks by UTC day, and each into three scopes: its link's, its owner's and everyone's. */
export function groupClicks({ lane, checkpointName }: Shard, clicks: readonly Click[]): ClickGroup[] {
  const groups: ClickGroup[] = [];

  /** A function that adds a click to the day's group with this name. */
  function sortInto(date: string, toScope: (name: string) => string) {
    const byName = new Map<string, ClickGroup>();
    return (name: string, click: Click): void => {
      const group = byName.get(name);
      if (group) return void group.clicks.push(click);
      const added = { scope: toScope(name), date, lane, checkpointName, clicks: [click] };
      byName.set(name, added);
      groups.push(added);
    };
  }
  const openDay = (date: string) => ({ add: sortInto(date, String), addToOwner: sortInto(date, toOwnerScope) });

  const days = new Map<number, ReturnType<typeof openDay>>();
  for (const click of clicks) {
    const number = Math.floor(click.time / DAY_MS);
    let day = days.get(number);
    if (!day) days.set(number, (day = openDay(toUtcDate(click.time))));
    day.add(EVERYONE, click);
    if (click.owner !== undefined) day.addToOwner(click.owner, click);
    day.add(click.key, click);
  }
  return groups;
}
