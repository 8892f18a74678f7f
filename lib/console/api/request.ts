import type { ErrorBody } from '../../../lambdas/api/types.js';

/** A request that did not succeed. Its message is fit to show. */
class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: ErrorBody['error'],
    readonly suggestions: readonly string[] = [],
  ) {
    super(message);
  }
}

export const failedWith = (error: unknown, code: ErrorBody['error']): error is ApiError =>
  error instanceof ApiError && error.code === code;

export type Query = Readonly<Record<string, string | undefined>>;

/** `?a=1` for the values that are set, or nothing. */
export function queryString(query: Query = {}): string {
  const set = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return set.length > 0 ? `?${new URLSearchParams(set).toString()}` : '';
}

export interface RequestOptions {
  readonly query?: Query;
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A little over API Gateway's own limit. */
const PATIENCE_MS = 35_000;

/** Resolves once the whole of a successful response has arrived, and throws ApiError otherwise. */
export async function request(key: string, method: string, path: string, options: RequestOptions = {}) {
  const { query, body, headers } = options;
  let response: Response;
  let content: Blob;
  try {
    response = await fetch(`/v1${path}${queryString(query)}`, {
      method,
      headers: { authorization: `Bearer ${key}`, ...(body && { 'content-type': 'application/json' }), ...headers },
      body: body && JSON.stringify(body),
      cache: 'no-store',
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    content = await response.blob();
  } catch {
    throw new ApiError('The service did not answer. Check your connection and try again.');
  }
  if (!response.ok) throw refusalOf(response.status, await content.text());
  return { content, headers: response.headers };
}

function refusalOf(status: number, text: string): ApiError {
  try {
    const { error, message, suggestions } = JSON.parse(text) as Partial<ErrorBody>;
    if (error && message) return new ApiError(message, error, suggestions);
  } catch {
    // CloudFront and a firewall answer in HTML.
  }
  return new ApiError(`The service answered with status ${status}. Try again shortly.`);
}
