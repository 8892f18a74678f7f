import pMap from 'p-map';
import type { LinkId } from '../codes/link-id.js';
import { compile, expr } from '../platform/expression.js';
import type { ItemKey, Table } from '../platform/table.js';
import { QUARTER_MS } from './day-item.js';
import { FORMAT_1_PREFIX, type Format1Item } from './format-1.js';
import { MonthTotals } from './month-totals.js';
import type { Range } from './range.js';
import { Report } from './report.js';
import { queryPeriods, ScopeReader } from './scope-reader.js';
import { EVERYONE, toOwnerScope } from './scope.js';

const ERASE_CONCURRENCY = 32;

/** Each link takes two queries at once. */
const LINK_CONCURRENCY = 20;

export interface LinkTotals {
  /** By people since the link was made, also on days whose details have expired. */
  readonly clicks: number;
  readonly lastClickedAt: string | null;
}

export const NO_CLICKS: LinkTotals = { clicks: 0, lastClickedAt: null };

export interface LinksOptions {
  /** How many names each breakdown lists, if not as many as in other reports. */
  readonly names?: number;
  /** Once this is aborted, no further links are read, and the result covers only the first ones. */
  readonly enough?: AbortSignal;
}

/** Reads and erases what the aggregator wrote. It imports none of the log parser, whose libraries are large. */
export class ClickStats {
  constructor(private readonly table: Table) {}

  async summarise(link: LinkId, range: Range) {
    const report = await this.read(link.key, range);
    return { ...report.summarise(), unique_visitors: report.countVisitors() };
  }

  /** From a rollup, so that its cost does not depend on the number of links. Without an owner, everyone's. */
  async summariseOwner(owner: string | undefined, range: Range) {
    const report = await this.read(owner === undefined ? EVERYONE : toOwnerScope(owner), range);
    return { ...report.summarise(), unique_visitors: report.countVisitors(), links: report.rankLinks() };
  }

  /** The links' figures together, and each one's clicks. Each link hashes visitors differently, so those are left out. */
  async summariseLinks(links: readonly LinkId[], range: Range, { names, enough }: LinksOptions = {}) {
    const report = new Report(range, false);
    const clicks: number[] = [];
    do {
      const some = links.slice(clicks.length, clicks.length + LINK_CONCURRENCY);
      clicks.push(...(await Promise.all(some.map(({ key }) => new ScopeReader(this.table, key, report).read()))));
    } while (clicks.length < links.length && !enough?.aborted);
    return { figures: report.summarise(names), clicks };
  }

  async readTotals(link: LinkId): Promise<LinkTotals> {
    const { clicks, last, lastDate } = await new MonthTotals(this.table).readLifetime(link.key);
    const time = last ?? (lastDate && (await this.findLastQuarter(link, lastDate)));
    return { clicks, lastClickedAt: time ? new Date(time).toISOString() : null };
  }

  /** Safe to repeat. It leaves the rollups alone. */
  async erase(link: LinkId): Promise<void> {
    const query = compile({
      KeyConditionExpression: expr`code = ${link.key}`,
      ProjectionExpression: expr`code, #period`,
    });
    const keys = await this.table.queryAll<ItemKey>({ ...query, ConsistentRead: true });
    await pMap(keys, (key) => this.table.delete(key), { concurrency: ERASE_CONCURRENCY });
  }

  private async read(scope: string, range: Range): Promise<Report> {
    const report = new Report(range);
    await new ScopeReader(this.table, scope, report).read();
    return report;
  }

  /** For a day in format 1. If its items have expired, the start of the day. */
  private async findLastQuarter(link: LinkId, date: string): Promise<number> {
    const period = FORMAT_1_PREFIX + date;
    const items = await queryPeriods<Format1Item>(this.table, link.key, [period, period]);
    const quarters = items.flatMap((item) => Object.keys(item.clicks).map(Number));
    return Date.parse(date) + Math.max(0, ...quarters) * QUARTER_MS;
  }
}
