import { clickLimits } from '../../contract/click-filters.js';
import { CLICK_LANES } from '../../contract/click-log.js';
import { DAY_MS } from '../../contract/time.js';
import { expr } from '../platform/expression.js';
import { ifUnchanged, type Table } from '../platform/table.js';
import {
  dayKey,
  getLane,
  hasRows,
  QUARTER_PREFIX,
  summaryKey,
  type DayItem,
  type DayItemId,
  type Format2Day,
  type PageItem,
  type SummaryItem,
} from './day-item.js';
import type { DaySecret } from './day-secret.js';
import { decodeTally } from './encoding.js';
import { LINKS } from './name-lists.js';
import { queryPeriods, readPages, type Interval } from './query.js';
import { encodeRows, Rows } from './rows.js';
import { sealDay } from './sealing.js';
import { addToSummary, listAdditions, type QuarterTally } from './summaries.js';

const MAX_CONFLICTS = 20;

function countRows({ tally }: Pick<SummaryItem, 'tally'>): number {
  const { clicks, bots } = decodeTally(tally);
  return clicks + bots;
}

/** Repeats `attempt` while another writer comes between its read and its write. */
async function retry(attempt: () => Promise<boolean>): Promise<void> {
  for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) if (await attempt()) return;
  throw new Error('Other writers kept changing a rollup that a link is being erased from.');
}

/** Takes one link's clicks out of one UTC day of a rollup. It is safe to repeat, and to run beside any other writer. */
export class RollupEraser {
  private readonly day: Interval;

  constructor(
    private readonly table: Table,
    private readonly scope: string,
    private readonly date: string,
    private readonly linkKey: string,
    private readonly secret: DaySecret | undefined,
  ) {
    this.day = { start: Date.parse(date), end: Date.parse(date) + DAY_MS };
  }

  /** @param times When the link had clicks, in order. */
  async erase(times: readonly Interval[]): Promise<void> {
    const lanes = Array.from({ length: CLICK_LANES }, (_, lane) => ({ scope: this.scope, date: this.date, lane }));
    const days = await Promise.all(lanes.map((id) => this.eraseFromDay(id)));
    const spans = days.flatMap((day) => day?.span ?? []);
    if (spans.length === 0) return;
    const span = Math.max(...spans);
    for (const interval of joinIntervals(times, span)) {
      for await (const page of readPages(this.table, this.scope, interval, span)) await this.eraseFromPage(page);
    }
    const whole = lanes.filter(({ lane }) => days[lane]?.span !== undefined && days[lane].kept === this.secret?.ttl);
    if (whole.length > 0) await retry(() => this.rebuildSummaries(whole));
  }

  /** Undefined if the link has none of the rows. */
  private removeRows(stored: Uint8Array): Uint8Array | undefined {
    const rows = new Rows(stored);
    if (!rows.readText(LINKS.column).texts.includes(this.linkKey)) return undefined;
    return encodeRows(rows.list(rows.mapText(LINKS.column, (key) => key !== this.linkKey)));
  }

  /** Returns the item as it is left. */
  private async eraseFromDay(id: DayItemId): Promise<DayItem | undefined> {
    let left: DayItem | undefined;
    await retry(async () => {
      const item = await this.table.get<Format2Day>(dayKey(id));
      left = item && hasRows(item) ? item : undefined;
      const rows = left && this.removeRows(left.rows);
      if (!left || !rows) return true;
      const { revision } = left;
      // Another writer may be sealing a full item, so its rows cannot change. They are erased from the page.
      const next = left.full ? await sealDay(this.table, id, left, left.ttl, this.secret) : { ...left, rows };
      left = { ...next, revision: revision + 1 };
      return this.table.put(left, expr`revision = ${revision}`);
    });
    return left;
  }

  /** An empty page stays, so that a writer who is slow to seal the same rows cannot bring them back. */
  private async eraseFromPage(read: PageItem): Promise<void> {
    let page: PageItem | undefined = read;
    await retry(async () => {
      const rows = page && this.removeRows(page.rows);
      if (!page || !rows) return true;
      const { erasures } = page;
      if (await this.table.put({ ...page, rows, erasures: (erasures ?? 0) + 1 }, ifUnchanged('erasures', erasures)))
        return true;
      page = await this.table.get<PageItem>({ code: page.code, period: page.period });
      return false;
    });
  }

  /** Makes again from the pages each summary that has more than they do. False if one changed meanwhile. */
  private async rebuildSummaries(lanes: readonly DayItemId[]): Promise<boolean> {
    const quarters = QUARTER_PREFIX + this.date;
    const wholeDays = await this.table.getMany<SummaryItem>(lanes.map(summaryKey));
    if (wholeDays.reduce((rows, summary) => rows + countRows(summary), 0) > clickLimits.erasedDayRows) return true;
    const parts = await queryPeriods<SummaryItem>(this.table, this.scope, [quarters, quarters], true);
    const summaries = [...wholeDays, ...parts.filter((part) => lanes.some(({ lane }) => lane === getLane(part)))];

    // The pages are read last, so they include every one that a summary has taken.
    const targets = new Map(summaries.map((summary) => [summary.period, { summary, tallies: [] as QuarterTally[] }]));
    for await (const page of readPages(this.table, this.scope, this.day, 0)) {
      for (const { key, tallies } of listAdditions(
        { scope: this.scope, date: this.date, lane: page.lane },
        new Rows(page.rows),
      )) {
        const target = targets.get(key.period);
        if (target && page.revision <= target.summary.upto) target.tallies.push(...tallies);
      }
    }
    // TTL may have removed some of them by now.
    if ((this.secret?.ttl ?? 0) * 1000 <= Date.now()) return true;

    for (const { summary, tallies } of targets.values()) {
      const contents = addToSummary(undefined, { isWholeDay: summary.counts !== undefined, tallies });
      if (countRows(contents) === countRows(summary)) continue;
      const next = { ...summary, ...contents, writes: summary.writes + 1 };
      if (!(await this.table.put(next, ifUnchanged('writes', summary.writes)))) return false;
    }
    return true;
  }
}

/** Joins those that are at most `gap` apart. */
export function joinIntervals(intervals: readonly Interval[], gap: number): Interval[] {
  const joined: { start: number; end: number }[] = [];
  for (const { start, end } of intervals.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end + gap) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}
