import { withDefaults } from '../contract/link-fields.js';
import { getLinkId, getStatus, type Link } from '../core/links/link.js';
import { json, type Reply } from '../core/platform/http.js';
import { baseUrl, stats } from './services.js';
import type * as api from './types.js';

export const etagHeader = (link: Link): { etag: string } => ({ etag: `"${link.version}"` });

/** @param isNew The link was created just now, so its clicks need not be read. */
export async function presentLink(link: Link, isNew = false): Promise<api.Link> {
  const id = getLinkId(link);
  const { url, title, tags, owner, disabled, ...otherSettings } = withDefaults(link);
  return {
    code: id.code,
    short_url: id.shortUrl(baseUrl),
    url,
    title,
    tags,
    status: getStatus(link),
    ...otherSettings,
    created_at: link.created_at,
    updated_at: link.last_change.at,
    owner,
    created_by: link.created_by,
    clicks: (isNew ? 0 : await stats.sumLifetime(id)) + (link.imported_clicks ?? 0),
  };
}

export const linkReply = async (link: Link): Promise<Reply> => json(200, await presentLink(link), etagHeader(link));
