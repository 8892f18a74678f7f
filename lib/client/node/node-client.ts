import { ApiClient, type Service } from '../api-client.js';
import type { HttpResponse } from '../transport.js';
import type { RetryBudget, RetryOptions } from './retry-budget.js';
import { RetryingTransport } from './retrying-transport.js';

/** The API client for Node. It retries after rate limits and outages, and can also request a link as a visitor. */
export class NodeClient extends ApiClient {
  private readonly retrying: RetryingTransport;

  constructor(service: Service, options: RetryOptions = {}) {
    const retrying = new RetryingTransport(options);
    super(service, (request) => retrying.send(request));
    this.retrying = retrying;
  }

  /** What a visitor gets for `code`. No key is sent. A GET counts as a click, so it is not retried after an outage. */
  visit(method: 'GET' | 'HEAD', code: string, headers: Readonly<Record<string, string>> = {}): Promise<HttpResponse> {
    const url = new URL(`${this.service.origin}/${code}`);
    return this.retrying.send({ method, url, headers, isIdempotent: method === 'HEAD' });
  }

  /** For a caller that retries by itself, as for the failed items of a batch. */
  createRetryBudget(): RetryBudget {
    return this.retrying.createRetryBudget();
  }

  /** Ends all waiting, and sends nothing more. */
  close(): void {
    this.retrying.close();
  }
}
