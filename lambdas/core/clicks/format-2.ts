// The second release's tallies. They are read for as long as they last, and never written.
import { PbfReader } from 'pbf';
import { UNKNOWN } from '../../contract/breakdowns.js';
import { hasRows, type DayItem, type Format2Day, type StoredItem } from './day-item.js';
import { readCounts, readList } from './encoding.js';
import type { NameCount } from './name-lists.js';
import type { Tally } from './tally.js';

export const FORMAT_2_SUMMARY_SUFFIX = '#s';
export const FORMAT_2_QUARTER_PREFIX = 'q#';

type EncodedTallies = Pick<Format2Day, 'names' | 'tallies'>;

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

/**
 * Format 2's attributes in a day item's next state. Both releases run for some minutes of a deployment. The old writer's
 * condition is on `version`, so that must exist and must differ from what it read: it then reads again, sees the format,
 * and leaves the batch in the stream. Readers compare `version` with whole numbers to tell whether the tallies have been
 * compacted, and half a step back gives them the same answer.
 */
export function keepFormat2(item: Format2Day | undefined): Pick<DayItem, 'names' | 'tallies' | 'version'> {
  if (!item) return { names: '', tallies: new Uint8Array(), version: 0 };
  return { names: item.names, tallies: item.tallies, version: hasRows(item) ? item.version : item.version - 0.5 };
}
