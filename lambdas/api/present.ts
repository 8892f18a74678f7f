import { withDefaults } from '../contract/link-fields.js';
import type { LinkTotals } from '../core/clicks/stats.js';
import { getLinkId, getStatus, isBlocked, type Link } from '../core/links/link.js';
import { json, type Reply } from '../core/platform/http.js';
import { readCounts } from './counts.js';
import { defaultDomainName } from './domains.js';
import { formatEtag } from './etag.js';
import { baseUrl } from './services.js';
import type * as api from './types.js';

/** @param totals Undefined if they could not be read. */
export function presentLink(link: Link, totals: LinkTotals | undefined): api.Link {
  const id = getLinkId(link);
  const { url, title, tags, owner, disabled, ...otherSettings } = withDefaults(link);
  return {
    id: id.publicId,
    domain: id.domain ?? defaultDomainName,
    code: id.code,
    short_url: id.shortUrl(baseUrl),
    url,
    title,
    tags,
    status: getStatus(link),
    ...otherSettings,
    has_password: link.password_hash !== undefined,
    used_clicks: link.used_clicks ?? 0,
    code_style: link.code_style ?? (link.alias ? null : 'default'),
    created_at: link.created_at,
    updated_at: link.last_change.at,
    owner,
    created_by: link.created_by,
    clicks: (totals?.clicks ?? 0) + (link.imported_clicks ?? 0),
    clicks_imported: link.imported_clicks ?? 0,
    last_clicked_at: totals?.lastClickedAt ?? null,
    ...(totals === undefined && { clicks_unavailable: true }),
    ...(link.deleted_at && isBlocked(link) && { blocked: true }),
  };
}

export async function linkReply(link: Link): Promise<Reply> {
  const counts = await readCounts([link]);
  return json(200, presentLink(link, counts.get(link)), { etag: formatEtag(link) });
}
