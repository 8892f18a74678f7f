/**
 * The fields of CloudFront's real-time log. CloudFront writes them in its own fixed order whatever order is configured,
 * so this list must keep that order. Adding a field shifts the others in records that are still in the stream.
 */
export const clickLogFields = [
  'timestamp',
  'c-ip',
  'sc-status',
  'cs-method',
  'cs-uri-stem',
  'x-edge-request-id',
  'cs-user-agent',
  'cs-referer',
  'x-edge-result-type',
  'c-country',
] as const;

export type ClickLogField = (typeof clickLogFields)[number];

/** A batch costs one write for each link and day in it, not for each click, so large batches are cheaper. */
export const clickBatch = { size: 10_000, windowSeconds: 30 } as const;

/** A link's day is split into this many items, chosen by shard number mod lanes. It can never change. */
export const CLICK_LANES = 4;
