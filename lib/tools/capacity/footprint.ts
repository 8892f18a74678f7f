/** What one operation takes. Sizes are in bytes by DynamoDB's rules, and tests compare them with real items. */
export const measured = {
  /** With a URL of 100 characters, and no title or tags. */
  linkBytes: 360,
  logLineBytes: 290,
  /** A click in a webhook's message, and in the export's compressed file of a large batch. */
  clickEventBytes: 300,
  exportedClickBytes: 40,
  /** A month in which a link was clicked on one day. */
  monthItemBytes: 42,
  /** A day item without its tallies and checkpoints, a checkpoint, and a compacted item without its tally. */
  dayItemBytes: 112,
  checkpointBytes: 39,
  compactedItemBytes: 70,
  /**
   * A tally with its names, by the clicks in it: each from another visitor, with Zipf referrers and countries. A link's,
   * and then a rollup's, which also names Zipf links.
   */
  tallyBytes: [
    [1, 60, 69],
    [10, 265, 360],
    [100, 1400, 2360],
    [600, 6500, 11_000],
    [1000, 6600, 12_100],
    [10_000, 8100, 13_600],
    [100_000, 8500, 14_100],
  ],
  /** What a tally saves by sharing its names with those before it in a day item. */
  sharedNameBytes: 35,
  /** Processor time for a link in a batch, which is two writes, and for a line (on the local stack, with an Intel Xeon). */
  aggregateMsPerLink: 1.5,
  aggregateMsPerLine: 0.007,
} as const;

/** What only AWS could measure. */
export const assumed = {
  redirectMs: 10,
  createMs: 25,
  /** The least that an aggregator's invocation takes: four calls, one after another. */
  batchMs: 50,
  /** From reading a rollup's day item to writing it, with a compaction between. Another writer in that time retries. */
  rollupWriteMs: 60,
  /** Of a redirect, with its headers. */
  responseBytes: 500,
  /** From taking a webhook's message to logging its attempt. */
  deliveryMs: 200,
  /** Of a delivery without its clicks: headers, TLS, and the link if it is about one. */
  deliveryBytes: 2000,
  /** A stream record within a Lambda event, which holds 6 MB. */
  eventRecordBytes: 890,
} as const;

/** Interpolates between the measured points, on logarithmic scales. */
export function tallyBytes(clicks: number, isRollup: boolean): number {
  const points = measured.tallyBytes;
  const below = points.findLast(([count]) => count <= clicks) ?? points[0];
  const above = points.find(([count]) => count > clicks) ?? below;
  const column = isRollup ? 2 : 1;
  if (above === below) return below[column];
  return (
    below[column] * (above[column] / below[column]) ** (Math.log(clicks / below[0]) / Math.log(above[0] / below[0]))
  );
}
