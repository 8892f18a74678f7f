import pMap from 'p-map';
import { breakdowns, splitCity, type ClickNames } from '../../contract/breakdowns.js';
import { clickLimits, type ClickFilters } from '../../contract/click-filters.js';
import type { Table } from '../platform/table.js';
import { COLUMNS, readBots, toName } from './columns.js';
import { getDate, QUARTER_MS } from './day-item.js';
import { readSecrets, type DaySecret } from './day-secret.js';
import { createFilter, type RowFilter } from './filter.js';
import { LINKS } from './name-lists.js';
import { toPeriods, type Interval } from './query.js';
import type { Retention } from './retention.js';
import { RowSource } from './row-source.js';
import { Rows } from './rows.js';
import { getScopeOwner } from './scope.js';

const SCOPE_CONCURRENCY = 20;

/** A place in the list, whose order is by time and then by id. */
export interface ClickPosition {
  readonly time: number;
  readonly id: string;
}

/** A person's click. */
export interface StoredClick extends ClickPosition {
  /** `LinkId.key`. */
  readonly key: string;
  /** Whose link it was at the time. */
  readonly owner: string | undefined;
  readonly names: ClickNames;
  readonly isScan: boolean;
}

export interface ListQuery extends Interval {
  readonly filters?: ClickFilters;
  readonly limit: number;
  /** The `next` of the page before. */
  readonly after?: ClickPosition;
}

const newestFirst = (a: ClickPosition, b: ClickPosition): number =>
  b.time - a.time || (a.id < b.id ? 1 : a.id > b.id ? -1 : 0);

interface Found extends ClickPosition {
  readonly read: () => StoredClick;
}

function toStoredClick(scope: string, rows: Rows, index: number, position: ClickPosition): StoredClick {
  const row = rows.get(index) as Partial<Record<string, string>>;
  const names = Object.fromEntries(
    breakdowns.map(({ name, column }) => [name, toName(row[column] ?? '')]),
  ) as ClickNames;
  return {
    ...position,
    key: row[LINKS.column] ?? scope,
    owner: row[COLUMNS.owner] || getScopeOwner(scope),
    names: { ...names, city: splitCity(names.city).city },
    isScan: Boolean(row[COLUMNS.scan]),
  };
}

/** Keeps the latest clicks of the rows that it is shown: one more than a page, which tells that another follows. */
class PageCollector {
  /** Clicks from this time on are outside the range, or were in earlier pages. */
  readonly end: number;
  private readonly filter: RowFilter;
  private found: Found[] = [];
  /** Earlier clicks cannot be in this page. */
  private start: number;
  private isCut = false;
  private searched = 0;

  constructor(
    private readonly query: ListQuery,
    private readonly secrets: ReadonlyMap<string, DaySecret>,
  ) {
    this.filter = createFilter(query.filters ?? {});
    this.start = query.start;
    this.end = Math.min(query.end, (query.after?.time ?? Infinity) + 1);
  }

  /** Whether rows up to the time `last` are still needed. Once the search has gone far enough, the page ends there. */
  wants(last: number): boolean {
    if (last < this.start) return false;
    // The next page must start earlier than this one did.
    if (this.searched < clickLimits.pageSearch || last + 1 >= this.end - 1) return true;
    [this.start, this.isCut] = [last + 1, true];
    return false;
  }

  add(scope: string, date: string, rows: Rows): void {
    const secret = this.secrets.get(date);
    if (!secret) return;
    this.searched += rows.length;
    const { after, limit } = this.query;
    const [matches, isBot, { getTime, getId }] = [this.filter(rows), readBots(rows), secret.reveal(rows)];
    for (let index = 0; index < rows.length; index++) {
      const time = getTime(index);
      if (time < this.start || time >= this.end || isBot(index) || !matches(index)) continue;
      const position = { time, id: getId(index) };
      if (after && newestFirst(after, position) >= 0) continue;
      this.found.push({ ...position, read: () => toStoredClick(scope, rows, index, position) });
    }
    if (this.found.length <= limit) return;
    this.found = this.found.sort(newestFirst).slice(0, limit + 1);
    this.start = Math.max(this.start, this.found[limit]?.time ?? 0);
  }

  finish(): { clicks: StoredClick[]; next: ClickPosition | undefined } {
    const found = this.found.filter(({ time }) => time >= this.start).sort(newestFirst);
    const clicks = found.slice(0, this.query.limit).map(({ read }) => read());
    const last = found.length > clicks.length ? clicks.at(-1) : this.isCut ? { time: this.start, id: '' } : undefined;
    return { clicks, next: last && { time: last.time, id: last.id } };
  }
}

/** A page of the scopes' clicks, the latest first. It may be short, or empty, and still not be the last. */
export async function listClicks(table: Table, retention: Retention, scopes: readonly string[], query: ListQuery) {
  const page = new PageCollector(query, await readSecrets(table, toPeriods('', query)));
  const quarters = { start: query.start - (query.start % QUARTER_MS), end: query.end };

  async function search(scope: string): Promise<number> {
    const source = await RowSource.open(table, scope, quarters, retention);
    for (const day of source.days.toReversed()) page.add(scope, getDate(day), new Rows(day.rows));
    for await (const item of source.readPages(page.end)) {
      if (!page.wants(item.last)) break;
      page.add(scope, getDate(item), new Rows(item.rows));
    }
    return source.completeFrom;
  }
  const completeFrom = Math.max(0, ...(await pMap(scopes, search, { concurrency: SCOPE_CONCURRENCY })));
  return { ...page.finish(), completeFrom };
}
