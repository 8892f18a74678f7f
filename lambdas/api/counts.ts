import type { LinkTotals } from '../core/clicks/stats.js';
import { getLinkId, type Link } from '../core/links/link.js';
import { countMetric, logger } from '../core/platform/telemetry.js';
import { withTimeout } from '../core/platform/timeout.js';
import { stats } from './services.js';

const COUNTS_MS = 2500;

/** Each link's lifetime clicks, or undefined where the table did not answer: managing links must not depend on it. */
export async function readCounts(links: readonly Link[]): Promise<ReadonlyMap<Link, LinkTotals | undefined>> {
  const reads = await Promise.allSettled(
    links.map((link) => withTimeout(COUNTS_MS, () => stats.readTotals(getLinkId(link)))),
  );
  const failed = reads.filter((read) => read.status === 'rejected');
  if (failed[0]) logger.warn('Click counts could not be read', { error: failed[0].reason });
  countMetric('CountsUnavailable', failed.length);
  return new Map(
    links.map((link, index) => [link, reads[index]?.status === 'fulfilled' ? reads[index].value : undefined]),
  );
}
