import { randomUUID } from 'node:crypto';
import type { Link, NewLink } from '../../../lambdas/api/types.js';
import { DAY_MS } from '../../../lambdas/contract/time.js';
import { describeLinkId } from '../../clients/sdk/link-id.js';
import type { NodeClient } from '../../clients/sdk/node/node-client.js';
import type { HttpResponse } from '../../clients/sdk/transport.js';

/** A script's visits would be counted as a bot's. */
export const BROWSER = { 'user-agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0' };

export const describeAnswer = ({ status, headers }: HttpResponse): string =>
  `${status}${headers.location ? ` to ${headers.location}` : ''} (x-cache: ${headers['x-cache'] ?? 'none'})`;

export const isCacheHit = ({ headers }: HttpResponse): boolean => /^hit/i.test(headers['x-cache'] ?? '');

export const redirectsTo = (url: string, { status, headers }: HttpResponse): boolean =>
  status === 302 && headers.location === url;

/** A link that the smoke test makes, clicks and erases. Its destination is never requested. */
export class TestLink {
  private readonly token = randomUUID();
  private domain?: string;
  url = `https://example.com/shortlink-smoke/${this.token}`;
  /** Empty until it is created. */
  id = '';
  /** Percent-encoded, and without its slash. */
  path = '';
  clicks = 0;
  lastAnswer?: HttpResponse;
  /** Set once its step has passed. After a failure, the count could only fail for the same cause. */
  mustBeCounted = false;

  constructor(private readonly client: NodeClient) {}

  get name(): string {
    return describeLinkId(this.id);
  }

  async create(fields: Partial<NewLink> = {}): Promise<Link> {
    // If this process is killed, the link still expires. A day is long enough not to shorten its cache lifetime.
    const expires_at = new Date(Date.now() + DAY_MS).toISOString();
    const body = { url: this.url, title: 'Smoke test', expires_at, ...fields };
    const link = await this.client.createLink(body, this.token);
    this.id = link.id;
    this.path = encodeURI(link.code);
    this.domain = fields.domain ?? undefined;
    return link;
  }

  /** `target` is what follows the slash. */
  async click(target = this.path, headers: Readonly<Record<string, string>> = {}): Promise<HttpResponse> {
    const answer = await this.client.visit('GET', target, { ...BROWSER, ...headers }, this.domain);
    if (answer.status === 302) this.clicks++;
    this.lastAnswer = answer;
    return answer;
  }

  /** Clicks once, and throws unless that redirects to `url`. */
  async expectRedirect(url = this.url, target = this.path, headers = {}): Promise<HttpResponse> {
    const answer = await this.click(target, headers);
    if (redirectsTo(url, answer)) return answer;
    throw new Error(`A click on ${this.name} got ${describeAnswer(answer)}, and should lead to ${url}.`);
  }

  async erase(): Promise<void> {
    await this.client.eraseLink(this.id);
    if (await this.client.findLink(this.id)) throw new Error(`${this.name} is still there after it was erased.`);
  }
}
