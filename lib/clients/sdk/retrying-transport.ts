import { tryParseErrorBody, UnavailableError, WrongAddressError } from './errors.js';
import type { RetryableError, RetryBudget } from './retry-budget.js';
import type { HttpRequest, HttpResponse, Transport } from './transport.js';

const OUTAGE_STATUSES = [502, 503, 504];

/** Retries after a 429, which did no work, and after an outage if the request is idempotent. */
export async function sendWithRetries(
  transport: Transport,
  request: HttpRequest,
  retries: RetryBudget,
): Promise<HttpResponse> {
  for (;;) {
    const result = await attempt(transport, request);
    if ('status' in result) return result;
    if (!request.isIdempotent && !result.isRateLimit) {
      const advice = 'The request may have taken effect, so it was not sent again. Check before you repeat it.';
      throw new UnavailableError(`${result.message} ${advice}`);
    }
    await retries.wait(result);
  }
}

async function attempt(transport: Transport, request: HttpRequest): Promise<HttpResponse | RetryableError> {
  try {
    const response = await transport(request);
    const isRateLimit = response.status === 429;
    if (!isRateLimit && !OUTAGE_STATUSES.includes(response.status)) return response;
    const message = tryParseErrorBody(response)?.message ?? `${request.url.origin} answered ${response.status}.`;
    return { isRateLimit, message, retryAfter: response.headers['retry-after'] };
  } catch (error) {
    if (!(error instanceof UnavailableError) || error instanceof WrongAddressError) throw error;
    return { isRateLimit: false, message: error.message };
  }
}
