import type { LinkId } from '../codes/link-id.js';
import type { Table } from '../platform/table.js';
import { sum, type DayItemId } from './day-item.js';

const PREFIX = 'm#';

type MonthItem = Readonly<Record<string, string | number>>;

const monthKey = ({ link, date }: DayItemId) => ({ code: link.key, period: PREFIX + date.slice(0, 7) });

/** `07c` for the 7th and lane 2. The names are short so that a full month's item costs one write unit. */
const toAttributeName = ({ date, lane }: DayItemId): string => date.slice(8) + String.fromCharCode(97 + lane);

const COUNT_ATTRIBUTE = /^\d\d[a-z]$/;

/** One item per link and month, with the count of each day and lane. These never expire. */
export class MonthTotals {
  constructor(private readonly table: Table) {}

  /** Raises the day's count to at least `clicks`. That is safe to repeat and to reorder, so it needs no checkpoint. */
  async raise(day: DayItemId, clicks: number): Promise<void> {
    await this.table.update({
      Key: monthKey(day),
      UpdateExpression: 'SET #count = :clicks',
      ConditionExpression: 'attribute_not_exists(#count) OR #count < :clicks',
      ExpressionAttributeNames: { '#count': toAttributeName(day) },
      ExpressionAttributeValues: { ':clicks': clicks },
    });
  }

  async readDay(day: DayItemId): Promise<number> {
    return Number((await this.table.get<MonthItem>(monthKey(day)))?.[toAttributeName(day)] ?? 0);
  }

  async sumLifetime(link: LinkId): Promise<number> {
    const months = await this.table.queryAll<MonthItem>({
      KeyConditionExpression: 'code = :code AND begins_with(#period, :prefix)',
      ExpressionAttributeNames: { '#period': 'period' },
      ExpressionAttributeValues: { ':code': link.key, ':prefix': PREFIX },
    });
    const counts = months.flatMap((month) => Object.entries(month)).filter(([name]) => COUNT_ATTRIBUTE.test(name));
    return sum(counts.map(([, clicks]) => Number(clicks)));
  }
}
