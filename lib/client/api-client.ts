import type * as api from '../../lambdas/api/types.js';
import { ApiResponseError, hasErrorCode, tryParseErrorBody, UnavailableError } from './errors.js';
import { completeLink, completeReportedLink } from './older-service.js';
import { paginate } from './paging.js';
import { tryParseJson, type HttpResponse, type Transport } from './transport.js';

export interface Service {
  readonly origin: string;
  readonly key?: string;
}

export interface PageQuery {
  readonly limit?: number;
  readonly cursor?: string;
}

export interface VersionedLink {
  readonly link: api.Link;
  readonly etag: string;
}

/** Filters often come from a command line or an address bar. The API checks their values, so they are typed as text. */
type AsText<Query> = { readonly [Name in keyof Query]?: string };

export type LinkFilter = AsText<Omit<api.LinkQuery, keyof PageQuery>>;
export type StatsRange = AsText<Omit<api.StatsQuery, 'format'>>;
export type OverviewFilter = AsText<Omit<api.OverviewQuery, 'format'>>;

interface RequestOptions {
  /** A parameter that is undefined or empty is left out. */
  readonly query?: object;
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
  /** @default true */
  readonly isIdempotent?: boolean;
}

const linkPath = (id: string) => `/links/${encodeURIComponent(id)}`;
const domainPath = (domain: string) => `/blocklist/${encodeURIComponent(domain)}`;
const webhookPath = (id: string) => `/webhooks/${encodeURIComponent(id)}`;
const ifMatch = (etag?: string) => (etag ? { 'if-match': etag } : undefined);

/** The HTTP API, one method for each operation. It runs in Node and in browsers, and throws the errors in errors.ts. */
export class ApiClient {
  constructor(
    readonly service: Service,
    private readonly transport: Transport,
  ) {}

  async checkHealth(): Promise<void> {
    await this.json('GET', '/health');
  }

  getMe(): Promise<api.Me> {
    return this.json('GET', '/me');
  }

  /** A service from before single sign-on lacks the route. */
  async hasSingleSignOn(): Promise<boolean> {
    try {
      return (await this.json<api.SignInMethods>('GET', '/auth')).single_sign_on;
    } catch (error) {
      if (hasErrorCode(error, 'not_found')) return false;
      throw error;
    }
  }

  createSession(body: api.NewSession): Promise<api.IssuedKey> {
    return this.json('POST', '/auth/session', { body, isIdempotent: false });
  }

  async endSession(): Promise<void> {
    await this.send('POST', '/auth/logout');
  }

  listDomains(): Promise<api.DomainList> {
    return this.json('GET', '/domains');
  }

  /** Without an idempotency key, a second request would create a second link. */
  createLink(body: api.NewLink, idempotencyKey?: string): Promise<api.Link> {
    const safety = idempotencyKey ? { headers: { 'idempotency-key': idempotencyKey } } : { isIdempotent: false };
    return this.link('POST', '/links', { body, ...safety });
  }

  /** `retryAfter` applies to the items whose result is 429 or 503. */
  async createLinks(links: readonly api.BatchItem[]): Promise<api.BatchResults & { retryAfter?: string }> {
    const isIdempotent = links.every((item) => item.alias ?? item.idempotency_key);
    const response = await this.send('POST', '/links/batch', { body: { links }, isIdempotent });
    const results = (this.parseBody(response) as api.BatchResults).results.map((result) =>
      'link' in result ? { ...result, link: completeLink(result.link) } : result,
    );
    return { results, retryAfter: response.headers['retry-after'] };
  }

  async listLinks(query: LinkFilter & PageQuery): Promise<api.LinkPage> {
    const page = await this.json<api.LinkPage>('GET', '/links', { query });
    return { ...page, links: page.links.map(completeLink) };
  }

  getLink(id: string): Promise<api.Link> {
    return this.link('GET', linkPath(id));
  }

  async getVersionedLink(id: string): Promise<VersionedLink> {
    const response = await this.send('GET', linkPath(id));
    return { link: this.parseBody(response) as api.Link, etag: response.headers.etag ?? '' };
  }

  /** Undefined if the link does not exist, or is another owner's. */
  findLink(id: string): Promise<api.Link | undefined> {
    return this.getLink(id).catch((error: unknown) => {
      if (hasErrorCode(error, 'link_not_found')) return undefined;
      throw error;
    });
  }

  /** With `etag`, it fails if the link has changed since that was read. */
  editLink(id: string, body: api.LinkPatch, etag?: string): Promise<api.Link> {
    return this.link('PATCH', linkPath(id), { body, headers: ifMatch(etag) });
  }

  async deleteLink(id: string): Promise<void> {
    await this.send('DELETE', linkPath(id));
  }

  restoreLink(id: string): Promise<api.Link> {
    return this.link('POST', `${linkPath(id)}/restore`);
  }

  async eraseLink(id: string): Promise<void> {
    await this.send('DELETE', linkPath(id), { query: { erase: true } });
  }

  getHistory(id: string, query: PageQuery): Promise<api.HistoryPage> {
    return this.json('GET', `${linkPath(id)}/history`, { query });
  }

  getStats(id: string, query: StatsRange = {}): Promise<api.Stats> {
    return this.json('GET', `${linkPath(id)}/stats`, { query });
  }

  getStatsCsv(id: string, query: StatsRange = {}): Promise<Blob> {
    return this.download(`${linkPath(id)}/stats`, { ...query, format: 'csv' });
  }

  /** Stats across an owner's links, a tag's or everyone's. */
  getOverview(query: OverviewFilter = {}): Promise<api.Overview> {
    return this.json('GET', '/stats', { query });
  }

  getOverviewCsv(query: OverviewFilter = {}): Promise<Blob> {
    return this.download('/stats', { ...query, format: 'csv' });
  }

  listTags(owner?: string): Promise<api.TagList> {
    return this.json('GET', '/tags', { query: { owner } });
  }

  /** With `track`, its scans are counted apart. */
  getQrCode(id: string, format: string, { track = false } = {}): Promise<Blob> {
    return this.download(`${linkPath(id)}/qr`, { format, track: track || undefined });
  }

  /** All of them, however many pages that takes. */
  async listKeys(): Promise<api.KeyList> {
    const pages = await this.readAllPages<api.KeyList>('/keys');
    return { keys: pages.flatMap((page) => page.keys), next_cursor: null };
  }

  listOwners(): Promise<api.OwnerList> {
    return this.json('GET', '/owners');
  }

  createKey(body: api.NewKey): Promise<api.IssuedKey> {
    return this.json('POST', '/keys', { body, isIdempotent: false });
  }

  async revokeKey(id: string): Promise<void> {
    await this.send('DELETE', `/keys/${encodeURIComponent(id)}`);
  }

  reportLink(body: api.NewReport): Promise<api.ReportReceipt> {
    return this.json('POST', '/reports', { body, isIdempotent: false });
  }

  async listReports(query: PageQuery): Promise<api.ReportPage> {
    const page = await this.json<api.ReportPage>('GET', '/reports', { query });
    return { ...page, reports: page.reports.map(completeReportedLink) };
  }

  /** With `etag`, it fails if the link has changed since that was read. */
  moderateLink(id: string, body: api.Ruling, etag?: string): Promise<api.Link> {
    return this.link('PUT', `${linkPath(id)}/moderation`, { body, headers: ifMatch(etag) });
  }

  /** All of it, however many pages that takes. */
  async getBlocklist(): Promise<api.Blocklist> {
    const pages = await this.readAllPages<api.Blocklist>('/blocklist');
    return { domains: pages.flatMap((page) => page.domains), next_cursor: null };
  }

  blockDomain(domain: string, body: api.NewBlockedDomain): Promise<api.BlockedDomain> {
    return this.json('PUT', domainPath(domain), { body });
  }

  async unblockDomain(domain: string): Promise<void> {
    await this.send('DELETE', domainPath(domain));
  }

  createWebhook(body: api.NewWebhook): Promise<api.CreatedWebhook> {
    return this.json('POST', '/webhooks', { body, isIdempotent: false });
  }

  /** All of them, however many pages that takes. An admin may name another owner, or `*`. */
  async listWebhooks(owner?: string): Promise<api.WebhookList> {
    const pages = await this.readAllPages<api.WebhookList>('/webhooks', { owner });
    return { webhooks: pages.flatMap((page) => page.webhooks), next_cursor: null };
  }

  async deleteWebhook(id: string): Promise<void> {
    await this.send('DELETE', webhookPath(id));
  }

  /** Sends a sample and waits for the endpoint. Its failure is in the result, and its success ends a pause. */
  testWebhook(id: string): Promise<api.Delivery> {
    return this.json('POST', `${webhookPath(id)}/test`, { isIdempotent: false });
  }

  resumeWebhook(id: string): Promise<api.Webhook> {
    return this.json('POST', `${webhookPath(id)}/resume`);
  }

  listDeliveries(id: string): Promise<api.DeliveryList> {
    return this.json('GET', `${webhookPath(id)}/deliveries`);
  }

  /** For the lists that take a cursor but no limit. */
  private async readAllPages<Page extends { next_cursor: string | null }>(path: string, query = {}): Promise<Page[]> {
    const pages: Page[] = [];
    for await (const page of paginate(({ cursor }) => this.json<Page>('GET', path, { query: { ...query, cursor } }))) {
      pages.push(page);
    }
    return pages;
  }

  private async download(path: string, query: object): Promise<Blob> {
    const { bytes, headers } = await this.send('GET', path, { query });
    return new Blob([bytes], { type: headers['content-type'] });
  }

  private async link(method: string, path: string, options?: RequestOptions): Promise<api.Link> {
    return completeLink(await this.json(method, path, options));
  }

  private async json<Body>(method: string, path: string, options?: RequestOptions): Promise<Body> {
    return this.parseBody(await this.send(method, path, options)) as Body;
  }

  private async send(method: string, path: string, options: RequestOptions = {}): Promise<HttpResponse> {
    const { query = {}, body, headers, isIdempotent = true } = options;
    const { origin, key } = this.service;
    const url = new URL(`${origin}/v1${path}`);
    for (const [name, value = ''] of Object.entries(query) as [string, string | number | boolean | undefined][]) {
      if (value !== '') url.searchParams.set(name, String(value));
    }
    const response = await this.transport({
      method,
      url,
      isIdempotent,
      body: body && JSON.stringify(body),
      headers: {
        accept: 'application/json',
        ...(key !== undefined && { authorization: `Bearer ${key}` }),
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    if (response.status < 300) return response;
    const errorBody = tryParseErrorBody(response);
    throw errorBody ? new ApiResponseError(origin, response.status, errorBody) : this.unexpectedResponse(response);
  }

  private parseBody(response: HttpResponse): object {
    const body = tryParseJson(response);
    if (typeof body !== 'object' || body === null) throw this.unexpectedResponse(response);
    return body;
  }

  private unexpectedResponse({ status, headers }: HttpResponse): UnavailableError {
    const moved = headers.location ? `, pointing to ${headers.location}` : '';
    const what = `${this.service.origin} answered ${status}${moved}, and not as Shortlink's API does.`;
    return new UnavailableError(`${what} Check the address.`);
  }
}
