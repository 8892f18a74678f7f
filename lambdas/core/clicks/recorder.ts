import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { MAX_CLICK_DELAY_MS } from '../../contract/click-log.js';
import { DAY_MS } from '../../contract/time.js';
import { ifUnchanged, KEYS_PER_BATCH, type Table } from '../platform/table.js';
import { planCompaction } from './compaction.js';
import { dayKey, FORMAT, type CompactedItem, type DayItem } from './day-item.js';
import { format1Key, readFormat1End, sumFormat1Clicks, type Format1Item } from './format-1.js';
import type { ClickGroup } from './groups.js';
import type { Click } from './click.js';
import { findUncounted, isFull, mergeClicks } from './merge.js';
import { MonthTotals } from './month-totals.js';
import { isRollup } from './scope.js';

/** Fewer than the SDK's 50 sockets, so that a request seldom waits for one. */
const CONCURRENCY = 32;
const COMPACTION_CONCURRENCY = 4;

const MAX_CONFLICTS = 20;

/** An item is kept at least this long after a write, because its checkpoints must outlive the stream's records. */
const CHECKPOINTS_KEPT_MS = MAX_CLICK_DELAY_MS;

interface Work {
  readonly group: ClickGroup;
  readonly stored: DayItem | undefined;
  readonly format1: Format1Item | undefined;
}

const toText = ({ code, period }: { code: string; period: string }): string => `${period} ${code}`;

/** Writes clicks to the table, each stream record exactly once however often it is delivered. */
export class ClickRecorder {
  private readonly months: MonthTotals;
  private format1End: number | undefined;

  constructor(
    private readonly table: Table,
    private readonly settings: { readonly retentionDays: number; readonly salt: string },
    private readonly now: () => number = Date.now,
  ) {
    this.months = new MonthTotals(table);
  }

  /** If this throws, any part may have been written. Delivering the records again finishes the work. */
  async record(groups: readonly ClickGroup[]): Promise<void> {
    await pMap(this.readAhead(groups), (work) => this.recordGroup(work), { concurrency: CONCURRENCY });
  }

  /** Reads each batch of items just before they are written, so that another shard seldom comes between. */
  private async *readAhead(groups: readonly ClickGroup[]): AsyncGenerator<Work> {
    for (let start = 0; start < groups.length; start += KEYS_PER_BATCH) {
      const format1End = (this.format1End ??= await readFormat1End(this.table, this.now()));
      const some = groups.slice(start, start + KEYS_PER_BATCH);
      const old = some.filter(
        ({ scope, clicks }) => !isRollup(scope) && clicks.some(({ position }) => position.arrival < format1End),
      );
      const items = await this.table.getMany<DayItem | Format1Item>([...some.map(dayKey), ...old.map(format1Key)]);
      const found = new Map(items.map((item) => [toText(item), item]));
      for (const group of some) {
        const stored = found.get(toText(dayKey(group))) as DayItem | undefined;
        yield { group, stored, format1: found.get(toText(format1Key(group))) as Format1Item | undefined };
      }
    }
  }

  /** Months are raised also when nothing was new, because the previous delivery may have failed between the writes. */
  private async recordGroup({ group, stored, format1 }: Work): Promise<void> {
    const clicks = findUncounted(group.clicks, format1?.marks[group.checkpointName]);
    if (format1 && clicks.length < group.clicks.length) {
      await this.months.raiseFormat1(group, sumFormat1Clicks(format1) + (format1.carried ?? 0));
    }
    const item = await this.writeDay(group, clicks, stored);
    if (item?.last && !isRollup(group.scope) && clicks.some(({ isBot }) => !isBot))
      await this.months.raise(group, item);
  }

  /**
   * The SDK may retry a put that succeeded, so a failed condition can be our own write. The next read then finds that
   * the checkpoint has moved, and there is nothing left to add.
   */
  private async writeDay(group: ClickGroup, clicks: readonly Click[], stored?: DayItem): Promise<DayItem | undefined> {
    for (let conflicts = 0; conflicts < MAX_CONFLICTS;) {
      if (stored && stored.format !== FORMAT) throw new Error(`This release cannot write format ${stored.format}.`);
      const uncounted = findUncounted(clicks, stored?.marks[group.checkpointName]);
      if (uncounted.length === 0) return stored;

      const { retentionDays, salt } = this.settings;
      const now = this.now();
      // One time for all of a day's items, unless a click comes late, so that a report does not find some of them gone.
      const kept = Math.max(retentionDays * DAY_MS, CHECKPOINTS_KEPT_MS);
      const ttl = Math.ceil(Math.max(Date.parse(group.date) + DAY_MS + kept, now + CHECKPOINTS_KEPT_MS) / 1000);
      if (stored && isFull(stored)) await this.compact(group, stored, ttl);
      const carried = stored ? undefined : await this.readExpiredClicks(group);
      const { next, taken } = mergeClicks(stored, group, uncounted, { salt, now, ttl, carried });
      if (await this.table.put(next, ifUnchanged('version', stored?.version))) {
        if (taken === uncounted.length) return next;
        stored = next;
      } else {
        await sleep(Math.random() * Math.min(5 * 2 ** ++conflicts, 500));
        stored = await this.table.get<DayItem>(dayKey(group));
      }
    }
    throw new Error(`Other shards kept changing ${group.scope} on ${group.date}.`);
  }

  /** A put fails its condition only if another shard, or the SDK's own retry, has added the same tallies. */
  private async compact(group: ClickGroup, full: DayItem, ttl: number): Promise<void> {
    const steps = planCompaction(group, full, ttl);
    const items = await this.table.getMany<CompactedItem>(steps.map(({ key }) => key));
    await pMap(
      steps,
      async (step) => {
        const stored = items.find(({ period }) => period === step.key.period);
        const next = step.apply(stored);
        if (next) await this.table.put(next, ifUnchanged('through', stored?.through));
      },
      { concurrency: COMPACTION_CONCURRENCY },
    );
  }

  /** The count of an expired item for this day. The new item must add to it, or the month's total would not rise. */
  private async readExpiredClicks(group: ClickGroup): Promise<number> {
    const horizon = this.now() - CHECKPOINTS_KEPT_MS;
    const mayHaveExpired = Date.parse(group.date) < horizon && !isRollup(group.scope);
    // An older record may already be in that count, and the checkpoint that would tell is gone. Starting from zero may
    // undercount, but never counts a click twice.
    const surelyNew = group.clicks.every(({ position }) => position.arrival > horizon);
    return mayHaveExpired && surelyNew ? this.months.readDay(group) : 0;
  }
}
