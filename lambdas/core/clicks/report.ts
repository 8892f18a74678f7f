import { toBreakdownLists, type Count } from '../../contract/breakdowns.js';
import { addVariantConversions, UNKNOWN_CONVERSIONS } from '../../contract/conversions.js';
import { limits } from '../../contract/limits.js';
import { listTopNames, rankNames, type Figures } from '../../contract/stats-report.js';
import { getPresentName, type VariantHistory } from '../../contract/variant-history.js';
import { readBots, readQuarters, readScans, readVisitors } from './columns.js';
import type { CountedConversion } from './conversion-items.js';
import { countConversions, summariseConversions } from './conversion-tally.js';
import { QUARTER_MS, sum } from './day-item.js';
import { dimensions, findFloor, LINKS, mapDimensions, type Dimension, type NameCount } from './name-lists.js';
import type { Range } from './range.js';
import type { Rows } from './rows.js';
import { Sketch } from './sketch.js';
import { covers, type QuarterCounts } from './stored-days.js';
import { countNames, type Tally } from './tally.js';

/** A rollup's link, by its key. */
export interface RankedLink extends Count {
  /** The most clicks that `clicks` can lack. */
  readonly missed: number;
  readonly conversions: number | null;
}

/** Adds up what is stored about a range. Each `add` method returns how many clicks were in the range. */
export class Report {
  /** By quarter hour, from the range's first. */
  private readonly timeline: Float64Array;
  private readonly firstQuarter: number;
  private readonly names = mapDimensions(() => new Map<string, number>());
  private readonly visitors = new Sketch();
  private readonly totals = { bots: 0, scans: 0, tallied: 0 };
  /** What a link may have missed in the full lists: `floors`, corrected by its own entry for the lists that it is in. */
  private readonly missed = { floors: 0, links: new Map<string, number>() };
  private completeFrom = 0;
  /** Undefined if it is not known which conversions followed the report's clicks. */
  conversions: CountedConversion[] | undefined = [];

  /**
   * @param countsVisitors False where the visitors cannot be merged, because each link hashes them differently.
   * @param history In one link's report, each variant is counted under its present name.
   */
  constructor(
    readonly range: Range,
    private countsVisitors = true,
    private readonly history: VariantHistory = {},
  ) {
    this.firstQuarter = Math.ceil(range.start / QUARTER_MS);
    this.timeline = new Float64Array(Math.ceil(range.end / QUARTER_MS) - this.firstQuarter);
  }

  /** Notes that clicks before `time` are missing. */
  lacksBefore(time: number): void {
    this.completeFrom = Math.max(this.completeFrom, time);
  }

  /** Adds those of a day's rows that are in the range and that it `wants`. */
  addRows(date: string, rows: Rows, wants: (index: number) => boolean): number {
    const [midnight, getQuarter, isBot] = [Date.parse(date), readQuarters(rows), readBots(rows)];
    const people = rows.select((index) => {
      if (!wants(index)) return false;
      const bots = isBot(index) ? 1 : 0;
      return this.addCounts({ time: midnight + getQuarter(index) * QUARTER_MS, clicks: 1 - bots, bots }) > 0;
    });
    if (people.length === 0) return 0;
    this.totals.tallied += people.length;
    this.totals.scans += people.filter(readScans(rows)).length;
    if (this.countsVisitors) for (const hash of people.map(readVisitors(rows))) this.visitors.add(hash);
    for (const dimension of dimensions) this.addNames(dimension, countNames(rows, dimension.column, people));
    return people.length;
  }

  addQuarter(date: string, quarter: number, tally: Tally): number {
    const time = Date.parse(date) + quarter * QUARTER_MS;
    if (covers(this.range, time)) this.addDetails(tally);
    return this.addCounts({ time, clicks: tally.clicks, bots: tally.bots });
  }

  /** The tallies are added whole, also if the range has only some of the quarter hours. */
  addDay(quarters: readonly QuarterCounts[], tallies: readonly Tally[]): number {
    for (const tally of tallies) this.addDetails(tally);
    return sum(quarters.map((counts) => this.addCounts(counts)));
  }

  /** A conversion belongs to the time of its click. */
  addConversions(conversions: readonly CountedConversion[]): void {
    for (const each of conversions.filter(({ clicked }) => covers(this.range, clicked)))
      this.conversions?.push({ ...each, variant: getPresentName(this.history, each.variant) });
  }

  /** For a rollup that has been given clicks from a link's own items. */
  creditLink(key: string, clicks: number): void {
    if (clicks > 0) this.addNames(LINKS, [[key, clicks]]);
    this.countsVisitors = false;
  }

  /** A rollup's links, the most clicked first. A count is never too high. */
  rankLinks(): RankedLink[] {
    const { floors, links } = this.missed;
    const conversions = this.countLinkConversions();
    const converted = Array.from(conversions?.keys() ?? [], (key) => [key, 0] as const);
    return rankNames(new Map([...converted, ...this.names.link])).map((link) => ({
      ...link,
      missed: floors + (links.get(link.name) ?? 0),
      conversions: conversions ? (conversions.get(link.name) ?? 0) : null,
    }));
  }

  /** By the links' keys. */
  countLinkConversions(): ReadonlyMap<string, number> | undefined {
    return this.conversions && countConversions(this.conversions, 'link');
  }

  countVariantClicks(name: string): number {
    return this.names.variant.get(name) ?? 0;
  }

  countVisitors(): number | null {
    return this.countsVisitors ? Math.min(this.visitors.estimate(), this.totals.tallied) : null;
  }

  /** The clicks from `start` to just before `end`. */
  countClicks(start: number, end: number): number {
    const toIndex = (time: number) => Math.max(0, Math.ceil(time / QUARTER_MS) - this.firstQuarter);
    return this.timeline.subarray(toIndex(start), toIndex(end)).reduce((total, count) => total + count, 0);
  }

  summarise(mostNames: number = limits.topNames): Figures {
    const { from, to, tz, start, end, days, hours } = this.range;
    const { bots, scans, tallied } = this.totals;
    const { conversions } = this;
    const total_clicks = this.countClicks(start, end);
    const lists = toBreakdownLists(({ name }) => listTopNames(this.names[name], tallied, mostNames));
    return {
      from,
      to,
      tz,
      complete_from: this.completeFrom > start ? new Date(this.completeFrom).toISOString() : null,
      total_clicks,
      bot_clicks: bots,
      qr_clicks: scans,
      breakdown_total: tallied,
      by_day: days.map((day, index) => ({
        date: day.date,
        clicks: this.countClicks(day.start, days[index + 1]?.start ?? end),
      })),
      by_hour: hours?.map((hour, index) => ({
        hour: new Date(hour).toISOString(),
        clicks: this.countClicks(hour, hours[index + 1] ?? end),
      })),
      ...lists,
      top_variants: addVariantConversions(lists.top_variants, conversions && countConversions(conversions, 'variant')),
      ...(conversions ? summariseConversions(conversions, total_clicks, mostNames) : UNKNOWN_CONVERSIONS),
    };
  }

  private addCounts({ time, clicks, bots }: QuarterCounts): number {
    if (!covers(this.range, time)) return 0;
    const index = time / QUARTER_MS - this.firstQuarter;
    this.timeline[index] = (this.timeline[index] ?? 0) + clicks;
    this.totals.bots += bots;
    return clicks;
  }

  private addNames({ name: dimension }: Dimension, list: readonly NameCount[]): void {
    const counts = this.names[dimension];
    for (const [stored, clicks] of list) {
      const name = dimension === 'variant' ? getPresentName(this.history, stored) : stored;
      counts.set(name, (counts.get(name) ?? 0) + clicks);
    }
  }

  private addDetails(tally: Tally): void {
    this.totals.tallied += tally.clicks;
    this.totals.scans += tally.scans;
    if (this.countsVisitors) this.visitors.merge(tally.visitors);
    for (const dimension of dimensions) this.addNames(dimension, tally.lists[dimension.name]);

    const floor = findFloor(LINKS.kept, tally.lists.link);
    // A list that has just filled up may still have every click.
    if (floor === 0 || sum(tally.lists.link.map(([, clicks]) => clicks)) === tally.clicks) return;
    this.missed.floors += floor;
    for (const [key, , missed = 0] of tally.lists.link)
      this.missed.links.set(key, (this.missed.links.get(key) ?? 0) + missed - floor);
  }
}
