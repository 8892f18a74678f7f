import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { expr, type Expression } from '../platform/expression.js';
import { ifUnchanged, KEYS_PER_BATCH, type Table } from '../platform/table.js';
import type { Click } from './click.js';
import { dayKey, FORMAT, hasRows, type AnyDayItem } from './day-item.js';
import { provideSecret, type DaySecret } from './day-secret.js';
import { format1Key, sumFormat1Clicks, type Format1Item } from './format-1.js';
import type { ClickGroup } from './groups.js';
import { findUncounted, mergeClicks } from './merge.js';
import { MonthTotals } from './month-totals.js';
import { recordOrigins, type Origins } from './origins.js';
import { CHECKPOINTS_KEPT_MS, type Retention } from './retention.js';
import { isRollup } from './scope.js';
import { sealDay } from './sealing.js';

/** Fewer than the SDK's 50 sockets, so that a request seldom waits for one. */
const CONCURRENCY = 32;

const MAX_CONFLICTS = 20;

interface Work {
  readonly group: ClickGroup;
  readonly stored: AnyDayItem | undefined;
  readonly format1: Format1Item | undefined;
}

const toText = ({ code, period }: { code: string; period: string }): string => `${period} ${code}`;

/** Every format's day item has a `version`, and only format 2 raises it. */
const ifSame = (item: AnyDayItem | undefined): Expression =>
  item && hasRows(item) ? expr`revision = ${item.revision}` : ifUnchanged('version', item?.version);

/** Writes clicks to the table, each stream record exactly once however often it is delivered. */
export class ClickRecorder {
  private readonly months: MonthTotals;
  private origins: Origins | undefined;

  constructor(
    private readonly table: Table,
    private readonly settings: { readonly retention: Retention; readonly salt: string },
    private readonly now: () => number = Date.now,
  ) {
    this.months = new MonthTotals(table);
  }

  /** If this throws, any part may have been written. Delivering the records again finishes the work. */
  async record(groups: readonly ClickGroup[]): Promise<void> {
    const secrets = new Map<string, DaySecret | undefined>();
    for (const date of new Set(groups.map((group) => group.date))) {
      secrets.set(date, await provideSecret(this.table, date, this.settings.retention.getClicksTtl(date), this.now()));
    }
    // Links are first, because an erasure finds a link's rows in the rollups by the link's own. They also tell which
    // clicks format 1 has counted, which an owner's report takes from there.
    const inFormat1 = new Set<Click>();
    const recordAll = (some: readonly ClickGroup[]) =>
      pMap(this.readAhead(some), (work) => this.recordGroup(work, secrets.get(work.group.date), inFormat1), {
        concurrency: CONCURRENCY,
      });
    await recordAll(groups.filter(({ scope }) => !isRollup(scope)));
    const rollups = groups.filter(({ scope }) => isRollup(scope));
    await recordAll(
      rollups.map((group) => ({ ...group, clicks: group.clicks.filter((click) => !inFormat1.has(click)) })),
    );
  }

  /** Reads each batch of items just before they are written, so that another shard seldom comes between. */
  private async *readAhead(groups: readonly ClickGroup[]): AsyncGenerator<Work> {
    for (let start = 0; start < groups.length; start += KEYS_PER_BATCH) {
      const { format1End } = (this.origins ??= await recordOrigins(this.table, this.now()));
      const some = groups.slice(start, start + KEYS_PER_BATCH);
      const old = some.filter(
        ({ scope, clicks }) => !isRollup(scope) && clicks.some(({ position }) => position.arrival < format1End),
      );
      const items = await this.table.getMany<AnyDayItem | Format1Item>([...some.map(dayKey), ...old.map(format1Key)]);
      const found = new Map(items.map((item) => [toText(item), item]));
      for (const group of some) {
        const stored = found.get(toText(dayKey(group))) as AnyDayItem | undefined;
        yield { group, stored, format1: found.get(toText(format1Key(group))) as Format1Item | undefined };
      }
    }
  }

  /** Months are raised also when nothing was new, because the previous delivery may have failed between the writes. */
  private async recordGroup(
    { group, stored, format1 }: Work,
    secret: DaySecret | undefined,
    inFormat1: Set<Click>,
  ): Promise<void> {
    const clicks = findUncounted(group.clicks, format1?.marks[group.checkpointName]);
    if (format1 && clicks.length < group.clicks.length) {
      for (const click of group.clicks.slice(0, group.clicks.length - clicks.length)) inFormat1.add(click);
      await this.months.raiseFormat1(group, sumFormat1Clicks(format1) + (format1.carried ?? 0));
    }
    const item = await this.writeDay(group, clicks, secret, stored);
    const last = clicks.reduce(
      (latest, { time, isBot, isRepeat }) => (isBot || isRepeat ? latest : Math.max(latest, time)),
      0,
    );
    if (item && last && !isRollup(group.scope)) await this.months.raise(group, item.clicks, last);
  }

  /**
   * The SDK may retry a put that succeeded, so a failed condition can be our own write. The next read then finds that
   * the checkpoint has moved, and there is nothing left to add.
   */
  private async writeDay(
    group: ClickGroup,
    clicks: readonly Click[],
    secret: DaySecret | undefined,
    stored?: AnyDayItem,
  ): Promise<AnyDayItem | undefined> {
    for (let conflicts = 0; conflicts < MAX_CONFLICTS;) {
      if (stored && stored.format > FORMAT) throw new Error(`This release cannot write format ${stored.format}.`);
      const uncounted = findUncounted(clicks, stored?.marks[group.checkpointName]);
      if (uncounted.length === 0) return stored;

      const { retention, salt } = this.settings;
      const now = this.now();
      const ttl = retention.getCountsTtl(group.date, now);
      const open =
        stored && hasRows(stored) && stored.full ? await sealDay(this.table, group, stored, ttl, secret) : stored;
      const carried = stored ? undefined : await this.readExpiredClicks(group);
      const { next, taken } = mergeClicks(open, group, uncounted, { salt, now, ttl, secret, carried });
      if (await this.table.put(next, ifSame(stored))) {
        if (taken === uncounted.length) return next;
        stored = next;
      } else {
        await sleep(Math.random() * Math.min(5 * 2 ** ++conflicts, 500));
        stored = await this.table.get<AnyDayItem>(dayKey(group));
      }
    }
    throw new Error(`Other shards kept changing ${group.scope} on ${group.date}.`);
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
