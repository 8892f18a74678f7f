import type * as api from '../../../lambdas/api/types.js';
import { RecentWrites } from './recent-writes.js';
import { failedWith, request, type Query, type RequestOptions } from './request.js';

export interface Versioned {
  readonly link: api.Link;
  readonly etag: string;
}

const linkPath = (code: string) => `/links/${encodeURIComponent(code)}`;
const domainPath = (domain: string) => `/blocklist/${encodeURIComponent(domain)}`;
const parse = async <Body>(content: Blob) => JSON.parse(await content.text()) as Body;

/** The public HTTP API, as one key sees it. `onRefused` is called when the service no longer accepts that key. */
export function connect(key: string, onRefused?: () => void) {
  const recent = new RecentWrites();

  const send = (method: string, path: string, options?: RequestOptions) =>
    request(key, method, path, options).catch((error: unknown) => {
      if (failedWith(error, 'unauthorized')) onRefused?.();
      throw error;
    });

  const json = async <Body>(method: string, path: string, options?: RequestOptions) =>
    parse<Body>((await send(method, path, options)).content);

  async function noted(method: string, path: string, options?: RequestOptions) {
    const link = await json<api.Link>(method, path, options);
    recent.note(link.code, link);
    return link;
  }

  return {
    recent,
    me: () => json<api.Me>('GET', '/me'),

    links: (query: Query) => json<api.LinkPage>('GET', '/links', { query }),
    async link(code: string): Promise<Versioned> {
      const { content, headers } = await send('GET', linkPath(code));
      return { link: await parse(content), etag: headers.get('etag') ?? '' };
    },
    create: (body: api.NewLink, idempotencyKey: string) =>
      noted('POST', '/links', { body, headers: { 'idempotency-key': idempotencyKey } }),
    edit: (code: string, body: api.LinkPatch, etag?: string) =>
      noted('PATCH', linkPath(code), { body, headers: etag ? { 'if-match': etag } : {} }),
    async delete(code: string) {
      await send('DELETE', linkPath(code));
      await noted('GET', linkPath(code));
    },
    restore: (code: string) => noted('POST', `${linkPath(code)}/restore`),
    async erase(code: string) {
      await send('DELETE', linkPath(code), { query: { erase: 'true' } });
      recent.note(code, undefined);
    },
    qr: async (code: string, format: 'svg' | 'png') =>
      (await send('GET', `${linkPath(code)}/qr`, { query: { format } })).content,
    history: (code: string, query: Query) => json<api.HistoryPage>('GET', `${linkPath(code)}/history`, { query }),
    stats: (code: string, query: Query) => json<api.Stats>('GET', `${linkPath(code)}/stats`, { query }),

    keys: () => json<api.KeyList>('GET', '/keys'),
    issueKey: (body: api.NewKey) => json<api.IssuedKey>('POST', '/keys', { body }),
    revokeKey: (id: string) => send('DELETE', `/keys/${encodeURIComponent(id)}`),

    reports: (query: Query) => json<api.ReportPage>('GET', '/reports', { query }),
    moderate: (code: string, body: api.Ruling) => noted('PUT', `${linkPath(code)}/moderation`, { body }),
    blocklist: () => json<api.Blocklist>('GET', '/blocklist'),
    block: (domain: string, reason: string) => send('PUT', domainPath(domain), { body: { reason: reason || null } }),
    unblock: (domain: string) => send('DELETE', domainPath(domain)),
  };
}

export type Api = ReturnType<typeof connect>;
