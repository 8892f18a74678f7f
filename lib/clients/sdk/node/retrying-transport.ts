import { setMaxListeners } from 'node:events';
import { tryParseErrorBody, UnavailableError } from '../errors.js';
import type { HttpRequest, HttpResponse } from '../transport.js';
import { sendOverHttp } from './http-transport.js';
import { RetryBudget, type RetryableError, type RetryOptions } from '../retry-budget.js';

const OUTAGE_STATUSES = [502, 503, 504];
const DROPPED_CONNECTION = ['ECONNRESET', 'EPIPE'];

/** Retries after a 429, which did no work, and after an outage if the request is idempotent. */
export class RetryingTransport {
  private hasReachedService = false;
  private readonly closing = new AbortController();

  constructor(private readonly options: RetryOptions) {
    setMaxListeners(0, this.closing.signal);
  }

  async send(request: HttpRequest): Promise<HttpResponse> {
    const retries = this.createRetryBudget();
    for (;;) {
      this.closing.signal.throwIfAborted();
      const result = await this.attempt(request);
      if ('status' in result) return result;
      if (!request.isIdempotent && !result.isRateLimit) {
        const advice = 'The request may have taken effect, so it was not sent again. Check before you repeat it.';
        throw new UnavailableError(`${result.message} ${advice}`);
      }
      await retries.wait(result);
    }
  }

  createRetryBudget(): RetryBudget {
    return new RetryBudget(this.options, this.closing.signal);
  }

  close(): void {
    this.closing.abort();
  }

  private async attempt(request: HttpRequest): Promise<HttpResponse | RetryableError> {
    const { origin } = request.url;
    try {
      const response = await sendOverHttp(request);
      this.hasReachedService = true;
      const isRateLimit = response.status === 429;
      if (!isRateLimit && !OUTAGE_STATUSES.includes(response.status)) return response;
      const message = tryParseErrorBody(response)?.message ?? `${origin} answered ${response.status}.`;
      return { isRateLimit, message, retryAfter: response.headers['retry-after'] };
    } catch (error) {
      const { code = '', message: cause } = error as NodeJS.ErrnoException;
      const message = `Cannot reach ${origin}: ${cause || code}.`;
      // An address that has never answered is more likely wrong than down.
      if (!this.hasReachedService && !DROPPED_CONNECTION.includes(code)) throw new UnavailableError(message);
      return { isRateLimit: false, message };
    }
  }
}
