// The second release's tallies. They are read for as long as they last, and never written.
import { PbfReader } from 'pbf';
import { UNKNOWN } from '../../contract/breakdowns.js';
import { hasRows, type DayItem, type AnyDayItem, type Format2Tallies, type StoredItem } from './day-item.js';
import { readCounts, readList } from './encoding.js';
import type { NameCount } from './name-lists.js';
import type { Tally } from './tally.js';

export const FORMAT_2_SUMMARY_SUFFIX = '#s';
export const FORMAT_2_QUARTER_PREFIX = 'q#';

type EncodedTallies = Pick<Format2Tallies, 'names' | 'tallies'>;

/** One tally of what has been compacted: a quarter hour's, or the whole day's. */
export interface Format2Summary extends StoredItem, EncodedTallies {
  /** The version of the day item whose tallies were added last. */
  readonly through: number;
  readonly counts?: Uint8Array;
}

export function decodeFormat2(encoded: EncodedTallies): (Tally & { quarter: number })[] {
  const names = encoded.names.split('\t');
  const reader = new PbfReader(encoded.tallies);
  const readName = () => names[reader.readVarint()] ?? '';

  function readOnlyName(): NameCount[] {
    const name = readName();
    return name ? [[name, 1]] : [];
  }

  const tallies = [];
  while (reader.pos < reader.length) {
    const counts = { quarter: reader.readVarint(), ...readCounts(reader) };
    const read = counts.clicks <= 1 ? readOnlyName : () => readList(reader, readName);
    const city: NameCount[] = counts.clicks > 0 ? [[UNKNOWN, counts.clicks]] : [];
    // In the stored order.
    const lists = {
      country: read(),
      referrer: read(),
      browser: read(),
      system: read(),
      device: read(),
      variant: read(),
      link: read(),
      city,
    };
    tallies.push({ ...counts, lists });
  }
  return tallies;
}

/** What format 2 left in a day item, whichever release wrote it last. */
export const findFormat2 = (day: AnyDayItem): Format2Tallies | undefined => (hasRows(day) ? day.format2 : day);

export function decodeFormat2Day(day: AnyDayItem): ReturnType<typeof decodeFormat2> {
  const encoded = findFormat2(day);
  return encoded ? decodeFormat2(encoded) : [];
}

/** Above any that format 2 has reached. */
const UNREACHABLE_VERSION = 1e15;

/**
 * Format 2's part of a day item's next state. Both releases run while a deployment is half done, and the old one must
 * fail where it would miscount. Its writer's condition on `version` fails, so it reads again, sees the format, and leaves
 * the batch in the stream. Its reader takes that version for new tallies, finds none, and gives an error in place of a
 * report that lacks the rows.
 */
export function keepFormat2(item: AnyDayItem | undefined): Pick<DayItem, 'format2' | 'version'> {
  const old = item && findFormat2(item);
  return {
    version: UNREACHABLE_VERSION,
    format2: old && { names: old.names, tallies: old.tallies, version: old.version },
  };
}
