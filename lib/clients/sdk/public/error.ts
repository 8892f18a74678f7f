interface Details {
  readonly status?: number;
  readonly retryAfter?: number;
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
  /** With `alias_conflict`: aliases that are free. */
  readonly suggestions: string[] | undefined;

  /** @param code One of the API's error codes, or `invalid_webhook`. */
  constructor(
    readonly code: string,
    message: string,
    { status, retryAfter, suggestions, cause }: Details = {},
  ) {
    super(message, cause === undefined ? {} : { cause });
    this.status = status;
    this.retryAfter = retryAfter;
    this.suggestions = suggestions;
  }
}
