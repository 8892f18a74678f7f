import type { MetricName } from '../../contract/metrics.js';
import { ApiError, unavailable } from './api-error.js';
import { countMetric, logger } from './telemetry.js';

/** The SDK adds `$metadata` to every error that it throws, network errors too. A ValidationException is our own bug. */
const isOutage = (error: unknown): boolean =>
  error instanceof Error &&
  error.name !== 'ValidationException' &&
  ('$metadata' in error || error.name === 'TimeoutError' || isOutage(error.cause));

/** What to tell the caller about `error`. Anything that is not the caller's fault is logged and counted. */
export function toApiError(error: unknown, metric: MetricName): ApiError {
  if (error instanceof ApiError && error.status < 500) return error;
  logger.error('A request failed', { error });
  countMetric(metric);
  if (error instanceof ApiError) return error;
  return isOutage(error)
    ? unavailable()
    : new ApiError('internal_error', 'The service made a mistake. Its operator can find the cause in the logs.');
}
