import type { Issue } from '../../../../lambdas/api/types.js';
import { ApiResponseError, InputError } from '../../sdk/errors.js';

/** Whether it is unknown if the request took effect. */
export const isUnanswered = (error: unknown): boolean => !(error instanceof ApiResponseError) || error.status >= 500;

/** What the console itself finds wrong is shown as the API's issues are. */
export function listIssues(error: unknown): readonly Issue[] {
  if (error instanceof InputError) return [{ path: error.path, code: 'invalid', message: error.message }];
  return (error instanceof ApiResponseError && error.body.issues) || [];
}

export const describeIssues = (issues: readonly Issue[]): string =>
  [...new Set(issues.map(({ message }) => message))].join(' ');

/** An error's own message names the API's fields, so its issues are preferred. */
export const describeError = (error: unknown): string =>
  describeIssues(listIssues(error)) || (error instanceof Error ? error.message : String(error));
