import { toBreakdownLists, type Count } from '../../contract/breakdowns.js';
import { limits } from '../../contract/limits.js';
import { listTopNames, rankNames, type Figures } from '../../contract/stats-report.js';
import { QUARTER_MS } from './day-item.js';
import { dimensions, mapDimensions } from './name-lists.js';
import type { Range } from './range.js';
import { Sketch } from './sketch.js';
import type { Tally } from './tally.js';

/** Adds up what is stored about a range. */
export class Report {
  /** By quarter hour, from the range's first. */
  private readonly timeline: Float64Array;
  private readonly firstQuarter: number;
  private readonly names = mapDimensions(() => new Map<string, number>());
  private readonly visitors = new Sketch();
  private readonly totals = { bots: 0, scans: 0, tallied: 0 };

  /** @param mergesVisitors False where the tallies' visitors cannot be merged, which saves the work. */
  constructor(
    readonly range: Range,
    private readonly mergesVisitors = true,
  ) {
    this.firstQuarter = Math.ceil(range.start / QUARTER_MS);
    this.timeline = new Float64Array(Math.ceil(range.end / QUARTER_MS) - this.firstQuarter);
  }

  /** Whether the quarter hour that starts at `time` is in the range. */
  covers(time: number): boolean {
    return time >= this.range.start && time < this.range.end;
  }

  /** Adds a quarter hour's counts, if it is in the range. Returns the clicks that were added. */
  addCounts(time: number, clicks: number, bots: number): number {
    if (!this.covers(time)) return 0;
    const index = time / QUARTER_MS - this.firstQuarter;
    this.timeline[index] = (this.timeline[index] ?? 0) + clicks;
    this.totals.bots += bots;
    return clicks;
  }

  /** Adds a tally's breakdowns and visitors. */
  addDetails(tally: Tally): void {
    this.totals.tallied += tally.clicks;
    this.totals.scans += tally.scans;
    if (this.mergesVisitors) this.visitors.merge(tally.visitors);
    for (const { name: dimension } of dimensions) {
      const counts = this.names[dimension];
      for (const [name, clicks] of tally.lists[dimension]) counts.set(name, (counts.get(name) ?? 0) + clicks);
    }
  }

  /** The keys of a rollup's links with their clicks, the most clicked first. A count is never too high. */
  rankLinks(): Count[] {
    return rankNames(this.names.link);
  }

  countVisitors(): number {
    return Math.min(this.visitors.estimate(), this.totals.tallied);
  }

  summarise(mostNames: number = limits.topNames): Figures {
    const { from, to, tz, start, end, days, hours } = this.range;
    const { bots, scans, tallied } = this.totals;
    const toIndex = (time: number) => Math.ceil(time / QUARTER_MS) - this.firstQuarter;
    const clicks = (first: number, next: number) =>
      this.timeline.subarray(toIndex(first), toIndex(next)).reduce((total, count) => total + count, 0);

    return {
      from,
      to,
      tz,
      total_clicks: clicks(start, end),
      bot_clicks: bots,
      qr_clicks: scans,
      breakdown_total: tallied,
      by_day: days.map((day, index) => ({ date: day.date, clicks: clicks(day.start, days[index + 1]?.start ?? end) })),
      by_hour: hours?.map((hour, index) => ({
        hour: new Date(hour).toISOString(),
        clicks: clicks(hour, hours[index + 1] ?? end),
      })),
      ...toBreakdownLists(({ name }) => listTopNames(this.names[name], tallied, mostNames)),
    };
  }
}
