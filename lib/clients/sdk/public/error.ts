import type { BatchLink, Issue, Link } from './api-types.js';

interface Details {
  readonly status?: number;
  readonly retryAfter?: number;
  readonly issues?: Issue[];
  readonly suggestions?: string[];
  readonly cause?: unknown;
}

/** Its message gives the cause and the fix. */
export class ShortlinkError extends Error {
  override readonly name = 'ShortlinkError';
  /** The HTTP status, if the API refused the request. */
  readonly status: number | undefined;
  /** With `rate_limited`: the seconds until it is worth trying again. */
  readonly retryAfter: number | undefined;
  /** With an error about the request's fields: one entry for each fault. */
  readonly issues: Issue[] | undefined;
  /** With `alias_conflict`: aliases that are free. */
  readonly suggestions: string[] | undefined;

  /** @param code One of the API's error codes, or `invalid_webhook`. */
  constructor(
    readonly code: string,
    message: string,
    { status, retryAfter, issues, suggestions, cause }: Details = {},
  ) {
    super(message, cause === undefined ? {} : { cause });
    this.status = status;
    this.retryAfter = retryAfter;
    this.issues = issues;
    this.suggestions = suggestions;
  }
}

/** What became of one link of `createLinks`. */
export type CreateResult =
  { input: BatchLink; link: Link; error?: undefined } | { input: BatchLink; link?: undefined; error: ShortlinkError };
