import type * as api from '../../../lambdas/api/types.js';
import { hasErrorCode } from './errors.js';
import { paginate, type PageQuery } from './paging.js';
import { Requests, type Service } from './requests.js';
import type { Transport } from './transport.js';

export type { PageQuery };

export interface VersionedLink {
  readonly link: api.Link;
  readonly etag: string;
}

/** Filters often come from a command line or an address bar. The API checks their values, so they are typed as text. */
type AsText<Query> = { readonly [Name in keyof Query]?: string };

export type LinkFilter = AsText<Omit<api.LinkQuery, keyof PageQuery>>;
export type StatsRange = AsText<Omit<api.StatsQuery, 'format'>>;
export type OverviewFilter = AsText<Omit<api.OverviewQuery, 'format'>>;

const linkPath = (id: string) => `/links/${encodeURIComponent(id)}`;
const domainPath = (domain: string) => `/blocklist/${encodeURIComponent(domain)}`;
const webhookPath = (id: string) => `/webhooks/${encodeURIComponent(id)}`;
const ifMatch = (etag?: string) => (etag ? { 'if-match': etag } : undefined);

/** The HTTP API, one method for each operation. It runs in Node and in browsers, and throws the errors in errors.ts. */
export class ApiClient {
  private readonly requests: Requests;

  constructor(
    readonly service: Service,
    transport: Transport,
  ) {
    this.requests = new Requests(service, transport);
  }

  async checkHealth(): Promise<void> {
    await this.requests.json('GET', '/health');
  }

  getMe(): Promise<api.Me> {
    return this.requests.json('GET', '/me');
  }

  async hasSingleSignOn(): Promise<boolean> {
    return (await this.requests.json<api.SignInMethods>('GET', '/auth')).single_sign_on;
  }

  createSession(body: api.NewSession): Promise<api.IssuedKey> {
    return this.requests.json('POST', '/auth/session', { body, isIdempotent: false });
  }

  async endSession(): Promise<void> {
    await this.requests.send('POST', '/auth/logout');
  }

  listDomains(): Promise<api.DomainList> {
    return this.requests.json('GET', '/domains');
  }

  /** Without an idempotency key, a second request would create a second link. */
  createLink(body: api.NewLink, idempotencyKey?: string): Promise<api.Link> {
    const safety = idempotencyKey ? { headers: { 'idempotency-key': idempotencyKey } } : { isIdempotent: false };
    return this.requests.json('POST', '/links', { body, ...safety });
  }

  /** `retryAfter` applies to the items whose result is 429 or 503. */
  async createLinks(links: readonly api.BatchItem[]): Promise<api.BatchResults & { retryAfter?: string }> {
    const isIdempotent = links.every((item) => item.alias || item.idempotency_key || item.external_id);
    const response = await this.requests.send('POST', '/links/batch', { body: { links }, isIdempotent });
    const { results } = this.requests.parseBody(response) as api.BatchResults;
    return { results, retryAfter: response.headers['retry-after'] };
  }

  listLinks(query: LinkFilter & PageQuery): Promise<api.LinkPage> {
    return this.requests.json('GET', '/links', { query });
  }

  getLink(id: string): Promise<api.Link> {
    return this.requests.json('GET', linkPath(id));
  }

  async getVersionedLink(id: string): Promise<VersionedLink> {
    const response = await this.requests.send('GET', linkPath(id));
    return { link: this.requests.parseBody(response) as api.Link, etag: response.headers.etag ?? '' };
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
    return this.requests.json('PATCH', linkPath(id), { body, headers: ifMatch(etag) });
  }

  async deleteLink(id: string): Promise<void> {
    await this.requests.send('DELETE', linkPath(id));
  }

  restoreLink(id: string): Promise<api.Link> {
    return this.requests.json('POST', `${linkPath(id)}/restore`);
  }

  async eraseLink(id: string): Promise<void> {
    await this.requests.send('DELETE', linkPath(id), { query: { erase: true } });
  }

  getHistory(id: string, query: PageQuery): Promise<api.HistoryPage> {
    return this.requests.json('GET', `${linkPath(id)}/history`, { query });
  }

  getStats(id: string, query: StatsRange = {}): Promise<api.Stats> {
    return this.requests.json('GET', `${linkPath(id)}/stats`, { query });
  }

  getStatsCsv(id: string, query: StatsRange = {}): Promise<Blob> {
    return this.requests.download(`${linkPath(id)}/stats`, { ...query, format: 'csv' });
  }

  /** Stats across an owner's links, a tag's or everyone's. */
  getOverview(query: OverviewFilter = {}): Promise<api.Overview> {
    return this.requests.json('GET', '/stats', { query });
  }

  getOverviewCsv(query: OverviewFilter = {}): Promise<Blob> {
    return this.requests.download('/stats', { ...query, format: 'csv' });
  }

  listTags(owner?: string): Promise<api.TagList> {
    return this.requests.json('GET', '/tags', { query: { owner } });
  }

  /** With `track`, its scans are counted apart. */
  getQrCode(
    id: string,
    format: string,
    { track = false, size }: { track?: boolean; size?: number } = {},
  ): Promise<Blob> {
    return this.requests.download(`${linkPath(id)}/qr`, { format, size, track: track || undefined });
  }

  /** All of them, however many pages that takes. */
  async listKeys(): Promise<api.KeyList> {
    const pages = await this.readAllPages<api.KeyList>('/keys');
    return { keys: pages.flatMap((page) => page.keys), next_cursor: null };
  }

  listOwners(): Promise<api.OwnerList> {
    return this.requests.json('GET', '/owners');
  }

  createKey(body: api.NewKey): Promise<api.IssuedKey> {
    return this.requests.json('POST', '/keys', { body, isIdempotent: false });
  }

  /** Also pauses the webhooks whose URL it set, unless `keepWebhooks`. */
  async revokeKey(id: string, { keepWebhooks = false } = {}): Promise<void> {
    const query = { keep_webhooks: keepWebhooks || undefined };
    await this.requests.send('DELETE', `/keys/${encodeURIComponent(id)}`, { query });
  }

  removePerson(email: string): Promise<api.Removal> {
    return this.requests.json('DELETE', `/people/${encodeURIComponent(email)}`);
  }

  reportLink(body: api.NewReport): Promise<api.ReportReceipt> {
    return this.requests.json('POST', '/reports', { body, isIdempotent: false });
  }

  listReports(query: PageQuery): Promise<api.ReportPage> {
    return this.requests.json('GET', '/reports', { query });
  }

  /** With `etag`, it fails if the link has changed since that was read. */
  moderateLink(id: string, body: api.Ruling, etag?: string): Promise<api.Link> {
    return this.requests.json('PUT', `${linkPath(id)}/moderation`, { body, headers: ifMatch(etag) });
  }

  /** All of it, however many pages that takes. */
  async getBlocklist(): Promise<api.Blocklist> {
    const pages = await this.readAllPages<api.Blocklist>('/blocklist');
    return { domains: pages.flatMap((page) => page.domains), next_cursor: null };
  }

  blockDomain(domain: string, body: api.NewBlockedDomain): Promise<api.BlockedDomain> {
    return this.requests.json('PUT', domainPath(domain), { body });
  }

  async unblockDomain(domain: string): Promise<void> {
    await this.requests.send('DELETE', domainPath(domain));
  }

  createWebhook(body: api.NewWebhook, idempotencyKey: string): Promise<api.CreatedWebhook> {
    return this.requests.json('POST', '/webhooks', { body, headers: { 'idempotency-key': idempotencyKey } });
  }

  editWebhook(id: string, body: api.WebhookPatch): Promise<api.Webhook> {
    return this.requests.json('PATCH', webhookPath(id), { body });
  }

  /** Each request makes a new secret, and only a few earlier ones go on signing. */
  rotateWebhookSecret(id: string): Promise<api.CreatedWebhook> {
    return this.requests.json('POST', `${webhookPath(id)}/rotate`, { isIdempotent: false });
  }

  /** All of them, however many pages that takes. An admin may name another owner, or `*`. */
  async listWebhooks(owner?: string): Promise<api.WebhookList> {
    const pages = await this.readAllPages<api.WebhookList>('/webhooks', { owner });
    return { webhooks: pages.flatMap((page) => page.webhooks), next_cursor: null };
  }

  async deleteWebhook(id: string): Promise<void> {
    await this.requests.send('DELETE', webhookPath(id));
  }

  /** Sends a sample and waits for the endpoint. Its failure is in the result, and its success ends its failures. */
  testWebhook(id: string): Promise<api.Delivery> {
    return this.requests.json('POST', `${webhookPath(id)}/test`, { isIdempotent: false });
  }

  resumeWebhook(id: string): Promise<api.Webhook> {
    return this.requests.json('POST', `${webhookPath(id)}/resume`);
  }

  listDeliveries(id: string): Promise<api.DeliveryList> {
    return this.requests.json('GET', `${webhookPath(id)}/deliveries`);
  }

  /** For the lists that take a cursor but no limit. */
  private async readAllPages<Page extends { next_cursor: string | null }>(path: string, query = {}): Promise<Page[]> {
    const pages: Page[] = [];
    const readPage = ({ cursor }: PageQuery) => this.requests.json<Page>('GET', path, { query: { ...query, cursor } });
    for await (const page of paginate(readPage)) pages.push(page);
    return pages;
  }
}
