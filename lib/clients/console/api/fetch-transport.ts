import { tryParseErrorBody, UnavailableError } from '../../sdk/errors.js';
import type { HttpRequest, HttpResponse } from '../../sdk/transport.js';

/** A little over API Gateway's own limit. */
const TIMEOUT_MS = 35_000;

/** The console never retries by itself. What this throws has a message for the viewer. */
export async function sendWithFetch(request: HttpRequest): Promise<HttpResponse> {
  const response = await fetchWhole(request).catch(() => {
    throw new UnavailableError('The service did not answer. Check your connection and try again.');
  });
  // CloudFront and a firewall send their errors as HTML.
  if (response.status >= 300 && !tryParseErrorBody(response)) {
    throw new UnavailableError(`The service answered with status ${response.status}. Try again shortly.`);
  }
  return response;
}

async function fetchWhole({ method, url, headers, body }: HttpRequest): Promise<HttpResponse> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { method, headers, body, signal, cache: 'no-store' });
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    bytes: new Uint8Array(await response.arrayBuffer()),
  };
}
