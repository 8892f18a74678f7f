import { DAY_MS } from '../../contract/time.js';
import { compile, expr } from '../platform/expression.js';
import type { Table } from '../platform/table.js';
import {
  DAY_PREFIX,
  getDate,
  getLane,
  QUARTER_MS,
  QUARTERS,
  sum,
  SUMMARY_SUFFIX,
  toQuarterPeriod,
  toUtcDate,
  type CompactedItem,
  type DayItem,
} from './day-item.js';
import { decodeNumbers, decodeTallies } from './encoding.js';
import { FORMAT_1_PREFIX, toFormat1Tally, type Format1Item } from './format-1.js';
import type { Report } from './report.js';
import { isRollup } from './scope.js';
import type { Tally } from './tally.js';

/** The items whose periods start with `first`, with `last`, or with anything between. */
export async function queryPeriods<Item extends { ttl: number }>(
  table: Table,
  scope: string,
  [first, last]: readonly [string, string],
  ConsistentRead = false,
): Promise<Item[]> {
  const KeyConditionExpression = expr`code = ${scope} AND #period BETWEEN ${first} AND ${`${last}~`}`;
  const items = await table.queryAll<Item>({ ...compile({ KeyConditionExpression }), ConsistentRead });
  // DynamoDB removes expired items days late and one by one, which would show a day with some lanes missing.
  const now = Date.now();
  return items.filter((item) => item.ttl * 1000 > now);
}

/** Adds one scope's clicks to a report. */
export class ScopeReader {
  private clicks = 0;

  constructor(
    private readonly table: Table,
    private readonly scope: string,
    private readonly report: Report,
  ) {}

  /** Returns the scope's clicks in the range. */
  async read(): Promise<number> {
    await Promise.all([this.readDays(), isRollup(this.scope) || this.readFormat1()]);
    return this.clicks;
  }

  private queryDays<Item extends { ttl: number }>(prefix: string): Promise<Item[]> {
    const { start, end } = this.report.range;
    return queryPeriods(this.table, this.scope, [prefix + toUtcDate(start), prefix + toUtcDate(end - 1)]);
  }

  /** A day item may still hold tallies that have just been compacted. The versions tell. */
  private async readDays(): Promise<void> {
    const items = await this.queryDays<DayItem | CompactedItem>(DAY_PREFIX);
    const summaries = new Map(items.filter((item) => 'through' in item).map((item) => [item.period, item]));
    const days = items.filter((item) => 'version' in item);

    // A summary cannot be split, so a busy day that the range covers in part is read by the quarter hour.
    const isWhole = (start: number) => this.report.covers(start) && this.report.covers(start + DAY_MS - QUARTER_MS);
    const split = new Set([...summaries.values()].map(getDate).filter((date) => !isWhole(Date.parse(date))));
    for (const summary of summaries.values()) if (!split.has(getDate(summary))) this.addSummary(summary);
    for (const day of days.filter((item) => !split.has(getDate(item)))) {
      if ((summaries.get(day.period + SUMMARY_SUFFIX)?.through ?? 0) < day.version) this.add(day, decodeTallies(day));
    }
    await Promise.all(Array.from(split, (date) => this.readQuarters(date, days)));
  }

  private async readQuarters(date: string, days: readonly DayItem[]): Promise<void> {
    const { start, end } = this.report.range;
    const toQuarter = (time: number) => Math.min(Math.max((time - Date.parse(date)) / QUARTER_MS, 0), QUARTERS - 1);
    const [first, last] = [Math.floor(toQuarter(start)), Math.floor(toQuarter(end - 1))];
    // Consistent, so that it has everything that had left the day items when those were read.
    const periods = [toQuarterPeriod(date, first), toQuarterPeriod(date, last)] as const;
    const items = await queryPeriods<CompactedItem>(this.table, this.scope, periods, true);
    const taken = new Map(items.map(({ period, through }) => [period, through]));
    for (const item of items) this.add(item, decodeTallies(item));
    for (const day of days.filter((item) => getDate(item) === date)) {
      const isNew = ({ quarter }: Tally) =>
        (taken.get(`${toQuarterPeriod(date, quarter)}${getLane(day)}`) ?? 0) < day.version;
      this.add(day, decodeTallies(day).filter(isNew));
    }
  }

  /** Adds those of an item's tallies that are in the range. */
  private add(item: { readonly period: string }, tallies: readonly Tally[]): void {
    const start = Date.parse(getDate(item));
    for (const tally of tallies) {
      const time = start + tally.quarter * QUARTER_MS;
      this.clicks += this.report.addCounts(time, tally.clicks, tally.bots);
      if (this.report.covers(time)) this.report.addDetails(tally);
    }
  }

  private addSummary(summary: CompactedItem): void {
    const counts = summary.counts ? decodeNumbers(summary.counts) : [];
    this.addDay(summary, (quarter) => [counts[quarter], counts[QUARTERS + quarter]]);
    for (const tally of decodeTallies(summary)) this.report.addDetails(tally);
  }

  private async readFormat1(): Promise<void> {
    for (const item of await this.queryDays<Format1Item>(FORMAT_1_PREFIX)) {
      this.addDay(item, (quarter) => [item.clicks[quarter], item.bots[quarter]]);
      this.report.addDetails(toFormat1Tally(item));
    }
  }

  private addDay(item: { readonly period: string }, read: (quarter: number) => [clicks?: number, bots?: number]): void {
    const start = Date.parse(getDate(item));
    const added = Array.from({ length: QUARTERS }, (_, quarter) => {
      const [clicks = 0, bots = 0] = read(quarter);
      return this.report.addCounts(start + quarter * QUARTER_MS, clicks, bots);
    });
    this.clicks += sum(added);
  }
}
