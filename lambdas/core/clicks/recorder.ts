import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import type { Condition, Table } from '../platform/table.js';
import type { ClickGroup } from './batch.js';
import { DAY_MS, dayKey, FORMAT, sumClicks, type DayItem } from './day-item.js';
import { mergeClicks } from './merge.js';
import { MonthTotals } from './month-totals.js';

/** Fewer than the SDK's 50 sockets, so that no request times out while it waits for one. */
const CONCURRENCY = 32;

const MAX_ATTEMPTS = 20;

/** An item is kept at least this long after a write, because its checkpoints must outlive the stream's records. */
const CHECKPOINTS_KEPT_MS = 8 * DAY_MS;

/** Writes clicks to the table, each stream record exactly once however often it is delivered. */
export class ClickRecorder {
  private readonly months: MonthTotals;

  constructor(
    private readonly table: Table,
    private readonly retentionDays: number,
    private readonly now: () => number = Date.now,
  ) {
    this.months = new MonthTotals(table);
  }

  /** If this throws, any part may have been written. Delivering the records again finishes the work. */
  async record(groups: readonly ClickGroup[]): Promise<void> {
    await pMap(
      groups,
      async (group) => {
        const item = await this.writeDay(group);
        const clicks = item ? sumClicks(item) + (item.carried ?? 0) : 0;
        // Also when nothing was new, because the previous delivery may have failed between the two writes.
        if (clicks > 0) await this.months.raise(group, clicks);
      },
      { concurrency: CONCURRENCY },
    );
  }

  /**
   * The SDK may retry a put that succeeded, so a failed condition can be our own write. The next read then finds that
   * the checkpoint has moved, and there is nothing left to add.
   */
  private async writeDay(group: ClickGroup): Promise<DayItem | undefined> {
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const stored = await this.table.get<DayItem>(dayKey(group));
      if (stored && stored.format !== FORMAT) throw new Error(`This release cannot write format ${stored.format}.`);
      const merged = mergeClicks(stored, group);
      if (!merged) return stored;

      const expiry = Math.max(getDayEnd(group) + this.retentionDays * DAY_MS, this.now() + CHECKPOINTS_KEPT_MS);
      const carried = stored ? stored.carried : await this.readExpiredClicks(group);
      const item = { ...merged, carried, ttl: Math.ceil(expiry / 1000) };
      if (await this.table.put(item, ifUnchanged(stored))) return item;
      await sleep(Math.random() * Math.min(5 * 2 ** attempt, 500));
    }
    throw new Error(`Other shards kept changing ${group.link.key} on ${group.date}.`);
  }

  /** The count of an expired item for this day. The new item must add to it, or the month's total would not rise. */
  private async readExpiredClicks(group: ClickGroup): Promise<number | undefined> {
    const horizon = this.now() - CHECKPOINTS_KEPT_MS;
    const mayHaveExpired = Date.parse(group.date) < horizon;
    // An older record may already be in that count, and the checkpoint that would tell is gone. Starting from zero may
    // undercount, but never counts a click twice.
    const surelyNew = group.clicks.every(({ position }) => position.arrival > horizon);
    return (mayHaveExpired && surelyNew && (await this.months.readDay(group))) || undefined;
  }
}

const getDayEnd = (group: ClickGroup): number => Date.parse(group.date) + DAY_MS;

const ifUnchanged = (stored: DayItem | undefined): Condition =>
  stored
    ? { ConditionExpression: 'version = :version', ExpressionAttributeValues: { ':version': stored.version } }
    : { ConditionExpression: 'attribute_not_exists(code)' };
