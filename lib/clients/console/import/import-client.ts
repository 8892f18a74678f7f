import { ApiClient } from '../../sdk/api-client.js';
import { tryParseErrorBody, UnavailableError } from '../../sdk/errors.js';
import type { Service } from '../../sdk/requests.js';
import { RetryBudget, type RetryableError, type RetryOptions } from '../../sdk/retry-budget.js';
import type { HttpRequest, HttpResponse } from '../../sdk/transport.js';
import { sendWithFetch } from '../api/fetch-transport.js';

/** The importer asks for hundreds of links at once, and a new AWS account runs ten functions at a time. */
const CONCURRENT_REQUESTS = 6;

function createQueue(size: number): <Result>(work: () => Promise<Result>) => Promise<Result> {
  const waiting: (() => void)[] = [];
  let free = size;
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((start) => waiting.push(start));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}

async function attempt(request: HttpRequest): Promise<HttpResponse | RetryableError> {
  try {
    const response = await sendWithFetch(request);
    if (response.status !== 429 && response.status !== 503) return response;
    const message = tryParseErrorBody(response)?.message ?? '';
    return { isRateLimit: response.status === 429, message, retryAfter: response.headers['retry-after'] };
  } catch (error) {
    if (!(error instanceof UnavailableError && request.isIdempotent)) throw error;
    return { isRateLimit: false, message: error.message };
  }
}

/**
 * The client of one import. Unlike the console's own, it waits out rate limits and outages. A 401 does not sign the
 * viewer out, so that the result so far can still be downloaded.
 */
export class ImportClient extends ApiClient {
  readonly createRetryBudget: () => RetryBudget;

  constructor(service: Service, signal: AbortSignal, options: RetryOptions) {
    const createRetryBudget = () => new RetryBudget(options, signal);
    const inTurn = createQueue(CONCURRENT_REQUESTS);
    super(service, (request) =>
      inTurn(async () => {
        // Writes go on after a stop, so that a link which was just made still gets its status.
        if (request.method === 'GET') signal.throwIfAborted();
        const retries = createRetryBudget();
        for (;;) {
          const result = await attempt(request);
          if ('status' in result) return result;
          await retries.wait(result);
        }
      }),
    );
    this.createRetryBudget = createRetryBudget;
  }
}
