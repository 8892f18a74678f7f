import { DateTime } from 'luxon';
import { quote } from '../../sdk/text.js';
import { ImportError } from '../errors.js';
import { dateOrders, type DateOrder } from '../options.js';
import { ask } from '../questions.js';
import { normaliseCell } from './scalars.js';

export const NUMERIC_DATE = /^(\d{1,4})([./-]) ?(\d{1,2})\2 ?(\d{1,4})(?!\d)/;

/** The ISO date that text such as 03/04/2024 means in each order for which it is valid. */
export function listReadings(text: string): Map<DateOrder, string> {
  const [, a = '', , b = '', c = ''] = NUMERIC_DATE.exec(text) ?? [];
  const parts = { dmy: [c, b, a], mdy: [c, a, b], ymd: [a, b, c] } as const;
  return new Map(
    dateOrders.flatMap((order) => {
      const [year, month, day] = parts[order];
      if (![2, 4].includes(year.length) || day.length > 2) return [];
      const iso = DateTime.utc(Number(year.padStart(4, '20')), Number(month), Number(day)).toISODate();
      return iso ? [[order, iso]] : [];
    }),
  );
}

/** Infers the order of day and month from all of a file's dates: one 25/03/2024 shows how to read 03/04/2024. */
export class DateOrderDetector {
  private possible: readonly DateOrder[] = dateOrders;
  private ambiguity?: { where: string; cell: string; readings: Map<DateOrder, string> };

  add(cell: string, unit: string, line: number): void {
    const text = normaliseCell(cell);
    if (/^\d{4}/.test(text)) return;
    const readings = listReadings(text);
    if (readings.size === 0) return;
    // No country puts the month first between dots.
    if (/^\d+\./.test(text) && readings.has('dmy')) readings.delete('mdy');
    this.possible = this.possible.filter((order) => readings.has(order));
    if (new Set(listReadings(text).values()).size === 1) return;
    this.ambiguity ??= { where: `${unit} ${line}`, cell, readings };
  }

  /** Undefined if every date reads the same in any order. Throws if the order is ambiguous. */
  detect(): DateOrder | undefined {
    if (this.ambiguity === undefined) return undefined;
    if (this.possible.length === 1) return this.possible[0];
    const { where, cell, readings } = this.ambiguity;
    const mixed = this.possible.length === 0 ? " The file's other dates are in mixed orders." : '';
    const choices = [...readings].map(([dateOrder, day]) => [day, { dateOrder }] as const);
    const message = `${where}: the date ${quote(cell)} can be read in more than one way.${mixed}`;
    throw new ImportError(message, ask(`Which day is ${quote(cell)}?`, choices));
  }
}
