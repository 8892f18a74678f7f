import type { ClickGroup } from './batch.js';
import { addNames, type Dimension, type Names } from './breakdown.js';
import { advanceCheckpoint, decodeCheckpoint, encodeCheckpoint, isCovered } from './checkpoint.js';
import { DAY_MS, dayKey, FORMAT, QUARTER_MS, type DayItem } from './day-item.js';
import { Sketch } from './sketch.js';

/** The next version of the item, with the group's clicks that it has not counted yet. Undefined if there are none. */
export function mergeClicks(
  item: DayItem | undefined,
  group: ClickGroup,
): Omit<DayItem, 'ttl' | 'carried'> | undefined {
  const stored = item?.marks[group.checkpointName];
  const checkpoint = stored && decodeCheckpoint(stored);
  const fresh = checkpoint ? group.clicks.filter(({ position }) => !isCovered(position, checkpoint)) : group.clicks;
  if (fresh.length === 0) return undefined;

  const clicks = { ...item?.clicks };
  const bots = { ...item?.bots };
  const visitors = item ? new Sketch().merge(item.visitors) : new Sketch();
  const people: Names[] = [];
  for (const { click } of fresh) {
    const counts = click.person ? clicks : bots;
    const quarter = Math.floor((click.time % DAY_MS) / QUARTER_MS);
    counts[quarter] = (counts[quarter] ?? 0) + 1;
    if (!click.person) continue;
    people.push(click.person);
    visitors.add(click.person.visitor);
  }
  const breakdown = (dimension: Dimension) => addNames(dimension, item?.[dimension] ?? [], people);
  // Spreading the key into the result would give each item a slow object layout.
  const { code, period } = dayKey(group);

  return {
    code,
    period,
    format: FORMAT,
    version: (item?.version ?? 0) + 1,
    clicks,
    bots,
    countries: breakdown('countries'),
    referrers: breakdown('referrers'),
    browsers: breakdown('browsers'),
    systems: breakdown('systems'),
    devices: breakdown('devices'),
    visitors: visitors.toBytes(),
    marks: { ...item?.marks, [group.checkpointName]: encodeCheckpoint(advanceCheckpoint(checkpoint, group.end)) },
  };
}
