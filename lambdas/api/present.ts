import type { LinkTotals } from '../core/clicks/stats.js';
import type { Link } from '../core/links/link.js';
import { describeLink } from '../core/links/present.js';
import { json, type Reply } from '../core/platform/http.js';
import { readCounts } from './counts.js';
import { formatEtag } from './etag.js';
import { baseUrl } from './services.js';
import type * as api from './types.js';

export const presentLink = (link: Link, totals: LinkTotals | undefined): api.Link =>
  describeLink(link, totals, baseUrl);

export async function linkReply(link: Link): Promise<Reply> {
  const counts = await readCounts([link]);
  return json(200, presentLink(link, counts.get(link)), { etag: formatEtag(link) });
}
