import { DAY_MS } from '../../contract/time.js';
import { compile, expr } from '../platform/expression.js';
import type { ItemKey, Table } from '../platform/table.js';
import { toPagePeriod, toUtcDate, type PageItem } from './day-item.js';

/** Epoch milliseconds, from `start` to just before `end`. */
export interface Interval {
  readonly start: number;
  readonly end: number;
}

type Periods = readonly [first: string, last: string];

const between = (scope: string, [first, last]: Periods) =>
  compile({ KeyConditionExpression: expr`code = ${scope} AND #period BETWEEN ${first} AND ${`${last}~`}` });

/** The items whose periods start with `first`, with `last`, or with anything between. */
export async function queryPeriods<Item extends { ttl: number }>(
  table: Table,
  scope: string,
  periods: Periods,
  ConsistentRead = false,
): Promise<Item[]> {
  const items = await table.queryAll<Item>({ ...between(scope, periods), ConsistentRead });
  // DynamoDB removes expired items days late and one by one, which would show a day with some lanes missing.
  const now = Date.now();
  return items.filter((item) => item.ttl * 1000 > now);
}

/** The periods of the UTC days that `interval` touches. */
export const toPeriods = (prefix: string, { start, end }: Interval): Periods => [
  prefix + toUtcDate(start),
  prefix + toUtcDate(end - 1),
];

/**
 * The pages that may have clicks of `interval`, the latest first. They are read as they are asked for, and consistently,
 * so that they have everything that had left the day items when those were read.
 *
 * @param span That of the day items of the interval's last day.
 */
export async function* readPages(table: Table, scope: string, { start, end }: Interval, span: number) {
  const latest = Math.min(end + span, Math.ceil(end / DAY_MS) * DAY_MS) - 1;
  const query = between(scope, [toPagePeriod(start), toPagePeriod(latest)]);
  let next: ItemKey | undefined;
  do {
    const page = await table.query<PageItem>({
      ...query,
      ConsistentRead: true,
      ScanIndexForward: false,
      ExclusiveStartKey: next,
    });
    yield* page.items.filter(({ first }) => first < end);
    ({ next } = page);
  } while (next);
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
