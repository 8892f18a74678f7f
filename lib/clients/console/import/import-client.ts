import pLimit from 'p-limit';
import { ApiClient } from '../../sdk/api-client.js';
import type { RetryingClient } from '../../sdk/batches.js';
import type { Service } from '../../sdk/requests.js';
import { RetryBudget, type RetryOptions } from '../../sdk/retry-budget.js';
import { sendWithRetries } from '../../sdk/retrying-transport.js';
import { sendWithFetch } from '../api/fetch-transport.js';

/** A new AWS account runs ten functions at a time. */
const CONCURRENT_REQUESTS = 6;

/**
 * The client of one import. Unlike the console's own, it waits out rate limits and outages. A 401 does not sign the
 * viewer out, so that the result so far can still be downloaded.
 */
export function createImportClient(service: Service, signal: AbortSignal, options: RetryOptions): RetryingClient {
  const createRetryBudget = () => new RetryBudget(options, signal);
  const inTurn = pLimit(CONCURRENT_REQUESTS);
  const client = new ApiClient(service, (request) =>
    inTurn(() => sendWithRetries(sendWithFetch, request, createRetryBudget())),
  );
  return Object.assign(client, { createRetryBudget });
}
