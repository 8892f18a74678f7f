import { getStatus, type Link } from '../core/links/link.js';
import { json, type Reply } from '../core/platform/http.js';
import { baseUrl, stats } from './services.js';
import type * as api from './types.js';

export const shortUrlOf = (code: string): string => `${baseUrl}/${code}`;

export const etagHeader = (link: Link): { etag: string } => ({ etag: `"${link.version}"` });

/** @param isNew The link was made just now, so its clicks need not be read. */
export async function presentLink(link: Link, isNew = false): Promise<api.Link> {
  return {
    code: link.code,
    short_url: shortUrlOf(link.code),
    url: link.url,
    title: link.title ?? null,
    tags: [...(link.tags ?? [])],
    status: getStatus(link),
    redirect_status: link.redirect_status ?? 302,
    forward_query: link.forward_query ?? false,
    expires_at: link.expires_at ?? null,
    created_at: link.created_at,
    updated_at: link.last_change.at,
    owner: link.owner,
    created_by: link.created_by,
    clicks: (isNew ? 0 : await stats.sumLifetime(link.code)) + (link.imported_clicks ?? 0),
  };
}

export const linkReply = async (link: Link): Promise<Reply> => json(200, await presentLink(link), etagHeader(link));
