import pMap from 'p-map';
import type { LinkId } from '../codes/link-id.js';
import type { ItemKey, Table } from '../platform/table.js';
import { dayPeriods, toUtcDate, type DayItem } from './day-item.js';
import { MonthTotals } from './month-totals.js';
import { parseRange, type RangeQuery } from './range.js';
import { summariseClicks, type StatsSummary } from './summary.js';

const ERASE_CONCURRENCY = 32;

/** Reads and erases what the aggregator wrote. It imports none of the log parser, whose libraries are large. */
export class ClickStats {
  constructor(private readonly table: Table) {}

  async summarise(link: LinkId, query: RangeQuery): Promise<StatsSummary> {
    const now = Date.now();
    const range = parseRange(query, now);
    const [first, last] = dayPeriods(toUtcDate(range.start), toUtcDate(range.end - 1));
    const items = await this.table.queryAll<DayItem>({
      KeyConditionExpression: 'code = :code AND #period BETWEEN :first AND :last',
      ExpressionAttributeNames: { '#period': 'period' },
      ExpressionAttributeValues: { ':code': link.key, ':first': first, ':last': last },
    });
    // DynamoDB removes expired items days late and one by one, which would show a day with some lanes missing.
    const kept = items.filter((item) => item.ttl * 1000 > now);
    return summariseClicks(kept, range);
  }

  /** Clicks by people since the link was made, also on days whose details have expired. */
  sumLifetime(link: LinkId): Promise<number> {
    return new MonthTotals(this.table).sumLifetime(link);
  }

  /** Safe to repeat. Clicks that are still in the stream will make new items. */
  async erase(link: LinkId): Promise<void> {
    const keys = await this.table.queryAll<ItemKey>({
      KeyConditionExpression: 'code = :code',
      ProjectionExpression: 'code, #period',
      ExpressionAttributeNames: { '#period': 'period' },
      ExpressionAttributeValues: { ':code': link.key },
      ConsistentRead: true,
    });
    await pMap(keys, (key) => this.table.delete(key), { concurrency: ERASE_CONCURRENCY });
  }
}
