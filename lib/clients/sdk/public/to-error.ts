import type { ErrorBody } from '../../../../lambdas/api/types.js';
import { ApiResponseError, UnavailableError } from '../errors.js';
import { parseRetryAfter, RetryBudgetError } from '../retry-budget.js';
import { ShortlinkError } from './error.js';

export const fromErrorBody = (status: number, { error, message, issues, suggestions }: ErrorBody): ShortlinkError =>
  new ShortlinkError(error, message, { status, issues, suggestions });

/** Any other error, such as one from the caller's own code, stays as it is. */
export function toPublicError(error: unknown): unknown {
  if (error instanceof ApiResponseError) return fromErrorBody(error.status, error.body);
  if (error instanceof RetryBudgetError && error.last.isRateLimit) {
    const retryAfter = parseRetryAfter(error.last.retryAfter);
    return new ShortlinkError('rate_limited', error.message, { status: 429, retryAfter });
  }
  return error instanceof UnavailableError ? new ShortlinkError('unavailable', error.message) : error;
}

export function throwPublicError(error: unknown): never {
  throw toPublicError(error);
}
