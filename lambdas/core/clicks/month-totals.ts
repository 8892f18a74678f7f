import { CLICK_LANES } from '../../contract/click-log.js';
import type { Table } from '../platform/table.js';
import type { DayItem, DayItemId } from './day-item.js';

const PREFIX = 'm#';

type MonthItem = Readonly<Record<string, string | number>>;

const monthKey = ({ scope, date }: DayItemId) => ({ code: scope, period: PREFIX + date.slice(0, 7) });

/**
 * `07c` for the 7th and lane 2 in format 1, and `07g` in format 2: a day may have items of both. The names are short so
 * that a full month's item costs one write unit.
 */
const toCountName = ({ date, lane }: DayItemId, firstLetter = CLICK_LANES): string =>
  date.slice(8) + String.fromCharCode(97 + firstLetter + lane);

const COUNT_NAME = /^\d\d[a-z]$/;
const TIME_NAME = /^at\d$/;

const IF_LOWER = '(attribute_not_exists(#count) OR #count < :clicks)';

export interface Lifetime {
  readonly clicks: number;
  /** The time of the latest click. Undefined if there are none but in format 1, which did not store it. */
  readonly last?: number;
  /** The latest UTC day that has any. */
  readonly lastDate?: string;
}

/**
 * One item per link and month, with the count of each day and lane, and each lane's latest click. These never expire.
 * Values are only ever raised. That is safe to repeat and to reorder, so it needs no checkpoint.
 */
export class MonthTotals {
  constructor(private readonly table: Table) {}

  async raise(day: DayItemId, { clicks, last }: Pick<DayItem, 'clicks' | 'last'>): Promise<void> {
    const raised = await this.table.update({
      Key: monthKey(day),
      UpdateExpression: 'SET #count = :clicks, #last = :last',
      ConditionExpression: `${IF_LOWER} AND (attribute_not_exists(#last) OR #last <= :last)`,
      ExpressionAttributeNames: { '#count': toCountName(day), '#last': `at${day.lane}` },
      ExpressionAttributeValues: { ':clicks': clicks, ':last': last },
    });
    // A later day may have had a click already.
    if (!raised) await this.raiseCount(day, toCountName(day), clicks);
  }

  async raiseFormat1(day: DayItemId, clicks: number): Promise<void> {
    if (clicks > 0) await this.raiseCount(day, toCountName(day, 0), clicks);
  }

  async readDay(day: DayItemId): Promise<number> {
    return Number((await this.table.get<MonthItem>(monthKey(day)))?.[toCountName(day)] ?? 0);
  }

  async readLifetime(linkKey: string): Promise<Lifetime> {
    const months = await this.table.queryAll<MonthItem>({
      KeyConditionExpression: 'code = :code AND begins_with(#period, :prefix)',
      ExpressionAttributeNames: { '#period': 'period' },
      ExpressionAttributeValues: { ':code': linkKey, ':prefix': PREFIX },
    });
    let [clicks, last, lastDate] = [0, 0, ''];
    for (const month of months) {
      for (const [name, value] of Object.entries(month)) {
        if (TIME_NAME.test(name)) last = Math.max(last, Number(value));
        if (!COUNT_NAME.test(name)) continue;
        clicks += Number(value);
        const date = `${String(month.period).slice(PREFIX.length)}-${name.slice(0, 2)}`;
        if (date > lastDate) lastDate = date;
      }
    }
    return { clicks, last: last || undefined, lastDate: lastDate || undefined };
  }

  private async raiseCount(day: DayItemId, name: string, clicks: number): Promise<void> {
    await this.table.update({
      Key: monthKey(day),
      UpdateExpression: 'SET #count = :clicks',
      ConditionExpression: IF_LOWER,
      ExpressionAttributeNames: { '#count': name },
      ExpressionAttributeValues: { ':clicks': clicks },
    });
  }
}
