import { setMaxListeners } from 'node:events';
import { UNLOCK_PATH } from '../../../../lambdas/contract/routes.js';
import { ApiClient } from '../api-client.js';
import type { Service } from '../requests.js';
import { RetryBudget, type RetryOptions } from '../retry-budget.js';
import { sendWithRetries } from '../retrying-transport.js';
import type { HttpRequest, HttpResponse } from '../transport.js';
import { createServiceTransport, isLoopback } from './http-transport.js';

type Headers = HttpRequest['headers'];

/** The API client for Node. It retries after rate limits and outages, and can also request a link as a visitor. */
export class NodeClient extends ApiClient {
  private readonly closing = new AbortController();
  private readonly sendOnce = createServiceTransport();

  constructor(
    service: Service,
    private readonly options: RetryOptions = {},
  ) {
    super(service, (request) => this.sendRetrying(request));
    setMaxListeners(0, this.closing.signal);
  }

  /**
   * What a visitor gets. No key is sent. A GET counts as a click, so it is not retried after an outage.
   *
   * @param target What follows the slash.
   * @param host One of the service's domains. By default, the address at which the client reaches it.
   */
  visit(method: 'GET' | 'HEAD', target: string, headers: Headers = {}, host?: string): Promise<HttpResponse> {
    const url = new URL(`${this.service.origin}/${target}`);
    // A stack on this machine tells its domains apart by the header alone, and their names need not resolve.
    if (host && !isLoopback(url.host)) url.hostname = host;
    const sent = host ? { ...headers, host: url.port ? `${host}:${url.port}` : host } : headers;
    return this.sendRetrying({ method, url, headers: sent, isIdempotent: method === 'HEAD' });
  }

  /** What a visitor gets for a link's password. Its token is good only for a visit with the same headers. */
  unlock(link: string, password: string, headers: Headers): Promise<HttpResponse> {
    return this.sendRetrying({
      method: 'POST',
      url: new URL(UNLOCK_PATH, this.service.origin),
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify({ link, password }),
      isIdempotent: false,
    });
  }

  /** For a caller that retries by itself, as for the failed items of a batch. */
  createRetryBudget(): RetryBudget {
    return new RetryBudget(this.options, this.closing.signal);
  }

  /** Ends all waiting, and sends nothing more. */
  close(): void {
    this.closing.abort();
  }

  private async sendRetrying(request: HttpRequest): Promise<HttpResponse> {
    this.closing.signal.throwIfAborted();
    return sendWithRetries(this.sendOnce, request, this.createRetryBudget());
  }
}
