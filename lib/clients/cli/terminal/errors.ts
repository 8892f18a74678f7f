import { ApiResponseError, UnavailableError } from '../../sdk/errors.js';
import { RetryBudgetError } from '../../sdk/retry-budget.js';
import { hasKeyVariable, readSavedSession } from './saved-session.js';

export const exitCodes = {
  /** The service returned an error, or some rows or links failed. */
  failed: 1,
  /** The command line, a setting or the input file must be fixed first. Nothing was changed. */
  usage: 2,
  /** The service could not be reached, or stayed busy for longer than the command would wait. */
  unavailable: 3,
} as const;

class UsageError extends Error {}

/** Ends the command with exit code 2. The message gives the cause and the fix. */
export const usageError = (message: string): Error => new UsageError(message);

export const getMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

interface ErrorDescription {
  readonly kind: keyof typeof exitCodes;
  readonly message: string;
  /** What `--json` prints. */
  readonly json: object;
}

/** What to tell the user of a terminal about `error`. */
export function describeError(error: unknown): ErrorDescription {
  if (error instanceof ApiResponseError) return describeApiError(error);
  const kind = error instanceof UsageError ? 'usage' : error instanceof UnavailableError ? 'unavailable' : 'failed';
  const advice =
    error instanceof RetryBudgetError ? ` Gave up rather than wait over ${error.maxWait} s (see --max-wait).` : '';
  const message = getMessage(error) + advice;
  return { kind, message, json: { error: kind, message } };
}

function explainKeySource(origin: string): string {
  const usesSession = !hasKeyVariable() && readSavedSession(origin);
  return usesSession ? ' Run "shortlink login".' : ` The command reads its key for ${origin} from SHORTLINK_KEY.`;
}

function describeApiError({ origin, status, body }: ApiResponseError): ErrorDescription {
  const hint = status === 401 ? explainKeySource(origin) : '';
  const free = body.suggestions?.length ? ` Free: ${body.suggestions.join(', ')}.` : '';
  return { kind: 'failed', message: body.message + hint + free, json: { ...body, message: body.message + hint } };
}
