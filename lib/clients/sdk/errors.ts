import type { ErrorBody } from '../../../lambdas/api/types.js';
import { tryParseBody, type HttpResponse } from './transport.js';

/** What the user asked for must be fixed first. Nothing was changed. */
export class InputError extends Error {
  /** @param path The field that it is about, as in the API's issues. */
  constructor(
    message: string,
    readonly path: (string | number)[] = [],
  ) {
    super(message);
  }
}

/** The API answered with one of its errors. */
export class ApiResponseError extends Error {
  constructor(
    readonly origin: string,
    readonly status: number,
    readonly body: ErrorBody,
  ) {
    super(body.message);
  }
}

/** The API gave no answer: it cannot be reached, or something else answered in its place. */
export class UnavailableError extends Error {}

/** An address that has never answered is more likely wrong than down, so this is not retried. */
export class WrongAddressError extends UnavailableError {}

export const hasErrorCode = (error: unknown, code: ErrorBody['error']): error is ApiResponseError =>
  error instanceof ApiResponseError && error.body.error === code;

/** For a promise's `catch`: this error gives undefined, and any other is thrown again. */
export const ignoreError = (code: ErrorBody['error']) => (error: unknown) => {
  if (!hasErrorCode(error, code)) throw error;
  return undefined;
};

/** Undefined if the response is not one of the API's errors, as when CloudFront or a firewall answered. */
export function tryParseErrorBody(response: HttpResponse): ErrorBody | undefined {
  const body = tryParseBody(response) as Partial<ErrorBody> | null | undefined;
  return typeof body?.error === 'string' && typeof body.message === 'string' ? (body as ErrorBody) : undefined;
}
