import { DAY_MS } from './time.js';

/**
 * The fields of CloudFront's real-time log. CloudFront writes them in its own fixed order whatever order is configured,
 * so this list must keep that order. Adding a field shifts the others, so it makes a new layout.
 */
export const clickLogFields = [
  'timestamp',
  'c-ip',
  'sc-status',
  'cs-method',
  'cs-host',
  'cs-uri-stem',
  'x-edge-request-id',
  'cs-user-agent',
  'cs-referer',
  'x-edge-result-type',
  'c-country',
  'viewer-response-log-data',
] as const;

export type ClickLogField = (typeof clickLogFields)[number];

/** Every layout that a release has written. The aggregator tells them apart by their number of fields. */
export const clickLogLayouts: readonly (readonly ClickLogField[])[] = [
  clickLogFields.filter((field) => field !== 'cs-host' && field !== 'viewer-response-log-data'),
  clickLogFields,
];

/** A batch costs one write for each link and day in it, not for each click, so large batches are cheaper. */
export const clickBatch = { size: 10_000, windowSeconds: 30 } as const;

/** Longer than a click can wait in the stream, which keeps it for a week at most. */
export const MAX_CLICK_DELAY_MS = 8 * DAY_MS;

/** A link's day is split into this many items, chosen by shard number mod lanes. It can never change. */
export const CLICK_LANES = 4;

/**
 * Past this size, a day item's rows are sealed before it takes more. A link's item then costs two write units at most. A rollup's
 * is allowed more, because its batches are larger and so is its summary.
 */
export const FULL_BYTES = { link: 1700, rollup: 6000 } as const;
