// The items that hold conversions. docs/click-storage.md describes them.
import type { Money } from '../../contract/conversions.js';
import { DAY_PREFIX, type StoredItem } from './day-item.js';

/** What reports need of a conversion. */
export interface CountedConversion {
  /** The link's key. */
  readonly link: string;
  readonly variant: string;
  /** The time of its click, in epoch milliseconds. */
  readonly clicked: number;
  /** Tells that click from others of the same millisecond. */
  readonly nonce: string;
  readonly name: string;
  readonly money?: Money;
}

/** One conversion in one scope. It sorts among its click's day items, so the query that reads those reads it too. */
export interface ConversionItem extends StoredItem, CountedConversion {}

const INFIX = '#v#';

export const isConversionItem = (item: Pick<StoredItem, 'period'>): item is ConversionItem =>
  item.period.startsWith(DAY_PREFIX) && item.period.includes(INFIX);
