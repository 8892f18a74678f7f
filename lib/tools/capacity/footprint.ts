/** What one operation takes. Sizes are in bytes by DynamoDB's rules, and tests compare them with real items. */
export const measured = {
  /** With a URL of 100 characters, and no title or tags. */
  linkBytes: 360,
  logLineBytes: 290,
  /** A click in a webhook's message, and in the export's compressed file of a large batch. */
  clickEventBytes: 330,
  exportedClickBytes: 40,
  /** A month in which a link was clicked on one day. */
  monthItemBytes: 42,
  /** A day item without its rows and checkpoints, a checkpoint, a summary without its tally, and a page without its rows. */
  dayItemBytes: 104,
  checkpointBytes: 39,
  summaryItemBytes: 63,
  pageItemBytes: 115,
  /**
   * Rows by their number: each from another visitor, with Zipf referrers, countries and cities. A link's, and then a
   * rollup's, which also name Zipf links.
   */
  rowBytes: [
    [1, 148, 163],
    [10, 640, 735],
    [100, 4660, 5620],
    [1000, 39_600, 47_700],
    [5000, 178_000, 214_000],
  ],
  /** The part of a row that holds its id and exact time. */
  rowSecretBytes: 19,
  /** The tally of such clicks. */
  tallyBytes: [
    [1, 99, 113],
    [10, 380, 480],
    [100, 2290, 3240],
    [600, 9000, 13_400],
    [1000, 9350, 13_850],
    [5000, 10_400, 15_000],
  ],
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

type Points = readonly [Point, ...Point[]];
type Point = readonly [clicks: number, link: number, rollup: number];

/** Between the measured points, on logarithmic scales. Past the last, it stays there. */
function interpolate(points: Points, clicks: number, isRollup: boolean): number {
  const below = points.findLast(([count]) => count <= clicks) ?? points[0];
  const above = points.find(([count]) => count > clicks) ?? below;
  const column = isRollup ? 2 : 1;
  if (above === below) return below[column];
  return (
    below[column] * (above[column] / below[column]) ** (Math.log(clicks / below[0]) / Math.log(above[0] / below[0]))
  );
}

export const tallyBytes = (clicks: number, isRollup: boolean): number =>
  interpolate(measured.tallyBytes, clicks, isRollup);

export const rowBytes = (clicks: number, isRollup: boolean): number =>
  interpolate(measured.rowBytes, clicks, isRollup) * Math.max(1, clicks / (measured.rowBytes.at(-1)?.[0] ?? 1));
