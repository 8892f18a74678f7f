import { NO_CLICKS, type ClickStats, type LinkTotals } from '../core/clicks/stats.js';
import { getLinkId, type Link } from '../core/links/link.js';
import { formatEtag } from '../core/links/precondition.js';
import { describeLink } from '../core/links/present.js';
import { json, type Reply } from '../core/platform/http.js';
import { countMetric, logger } from '../core/platform/telemetry.js';
import { withTimeout } from '../core/platform/timeout.js';
import type * as api from './types.js';

const COUNTS_MS = 2500;

/** Shows links with their lifetime clicks. */
export class LinkPresenter {
  constructor(
    private readonly stats: Pick<ClickStats, 'readTotals'>,
    private readonly baseUrl: string,
  ) {}

  /**
   * Reads the counts of `counted` all at once, and gives a function that shows a link. Any other link has no clicks. If
   * the table does not answer, a link is shown without its count: managing links must not depend on that table.
   */
  async prepare(counted: readonly Link[]): Promise<(link: Link) => api.Link> {
    const errors: unknown[] = [];
    const read = (link: Link): Promise<LinkTotals | undefined> =>
      withTimeout(COUNTS_MS, () => this.stats.readTotals(getLinkId(link))).catch((error: unknown) => {
        errors.push(error);
        return undefined;
      });
    const counts = new Map(await Promise.all(counted.map(async (link) => [link, await read(link)] as const)));
    if (errors.length > 0) logger.warn('Click counts could not be read', { error: errors[0] });
    countMetric('CountsUnavailable', errors.length);
    return (link) => describeLink(link, counts.has(link) ? counts.get(link) : NO_CLICKS, this.baseUrl);
  }

  async reply(link: Link): Promise<Reply> {
    const show = await this.prepare([link]);
    return json(200, show(link), { etag: formatEtag(link) });
  }
}
