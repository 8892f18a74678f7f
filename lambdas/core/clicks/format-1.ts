// The first release's day items. They are read for as long as they last, and never written.
import { UNKNOWN } from '../../contract/breakdowns.js';
import { sum, type DayItemId } from './day-item.js';
import type { NameCount } from './name-lists.js';
import { normaliseHost } from './referrer.js';
import type { Tally } from './tally.js';

/** Counts by quarter hour of the UTC day, from 0 to 95. Empty quarters are absent. */
type Quarters = Readonly<Record<string, number>>;

type Lists = Record<'countries' | 'referrers' | 'browsers' | 'systems' | 'devices', readonly NameCount[]>;

/** One link's clicks in one UTC day and lane. Its lists and visitors are the whole day's. */
export interface Format1Item extends Readonly<Lists> {
  readonly code: string;
  readonly period: string;
  readonly ttl: number;
  readonly clicks: Quarters;
  readonly bots: Quarters;
  /** Clicks of an earlier item for this day and lane, which had expired when a very late click arrived. */
  readonly carried?: number;
  readonly visitors: Uint8Array;
  readonly marks: Readonly<Record<string, Uint8Array>>;
}

export const FORMAT_1_PREFIX = 'd#';

export const format1Key = ({ scope, date, lane }: DayItemId) => ({
  code: scope,
  period: `${FORMAT_1_PREFIX}${date}#${lane}`,
});

export const sumFormat1Clicks = (item: Format1Item): number => sum(Object.values(item.clicks));

export function toFormat1Tally(item: Format1Item): Tally {
  const clicks = sumFormat1Clicks(item);
  const lists: Tally['lists'] = {
    country: item.countries,
    referrer: item.referrers.map(([host, count]) => [normaliseHost(host), count]),
    browser: item.browsers,
    system: item.systems,
    device: item.devices,
    variant: clicks > 0 ? [['default', clicks]] : [],
    city: clicks > 0 ? [[UNKNOWN, clicks]] : [],
    link: [],
  };
  return { clicks, bots: sum(Object.values(item.bots)), scans: 0, visitors: item.visitors, lists };
}
