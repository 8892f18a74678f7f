import type { Command } from 'commander';
import type { Issue } from '../../../../lambdas/api/types.js';
import { ApiResponseError, InputError, UnavailableError } from '../../sdk/errors.js';
import { RetryBudgetError } from '../../sdk/retry-budget.js';
import { hasKeyVariable, readSavedSession } from './saved-session.js';
import type { Io } from './terminal.js';

export const exitCodes = {
  /** The service returned an error, or some rows or links failed. */
  failed: 1,
  /** The command line, a setting or the input file must be fixed first. Nothing was changed. */
  usage: 2,
  /** The service could not be reached, or stayed busy for longer than the command would wait. */
  unavailable: 3,
  /** Ctrl-C, as shells report it. */
  interrupted: 130,
} as const;

/** Ends the command with exit code 2. The message gives the cause and the fix. */
export const usageError = (message: string): Error => new InputError(message);

/** The service refused what the command line says, before it changed anything. */
export class RefusedInputError extends Error {
  constructor(readonly refusal: ApiResponseError) {
    super(refusal.message);
  }
}

/** Ends the command after Ctrl-C. */
export class Interruption extends Error {
  /** @param job The id of the job that is left running. */
  constructor(
    readonly lines: readonly string[],
    readonly job?: string,
  ) {
    super(lines[0]);
  }
}

export const getMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

interface ErrorDescription {
  readonly kind: keyof typeof exitCodes;
  readonly message: string;
  /** What `--json` prints. */
  readonly json: object;
}

/** What to tell the user of a terminal about `error`. With `command`, it names the options that the API refused. */
export function describeError(error: unknown, io: Io, command?: Command): ErrorDescription {
  if (error instanceof ApiResponseError) return describeApiError(error, io, command);
  if (error instanceof RefusedInputError) {
    const { message, json } = describeApiError(error.refusal, io, command);
    return { kind: 'usage', message, json: { ...json, error: 'usage' } };
  }
  if (error instanceof Interruption) {
    const { message, job } = error;
    return { kind: 'interrupted', message, json: { error: 'interrupted', message, job } };
  }
  const kind = error instanceof InputError ? 'usage' : error instanceof UnavailableError ? 'unavailable' : 'failed';
  const advice =
    error instanceof RetryBudgetError ? ` Gave up rather than wait over ${error.maxWait} s (see --max-wait).` : '';
  const message = getMessage(error) + advice;
  return { kind, message, json: { error: kind, message } };
}

function explainKeySource(io: Io, origin: string): string {
  const usesSession = !hasKeyVariable(io) && readSavedSession(io, origin);
  return usesSession ? ' Run "shortlink login".' : ` The command reads its key for ${origin} from SHORTLINK_KEY.`;
}

function describeApiError({ origin, status, body }: ApiResponseError, io: Io, command?: Command): ErrorDescription {
  const hint = status === 401 ? explainKeySource(io, origin) : '';
  const free = body.suggestions?.length ? ` Free: ${body.suggestions.join(', ')}.` : '';
  const cause = body.issues?.map((issue) => formatIssue(issue, command)).join(' ') || body.message;
  return { kind: 'failed', message: cause + hint + free, json: { ...body, message: body.message + hint } };
}

/** The options for a field of the API, where they are not its name with dashes and without `_at`. */
const OPTIONS: Partial<Record<string, string[]>> = {
  tags: ['tag', 'add-tag'],
  add_tags: ['add-tag'],
  remove_tags: ['remove-tag'],
  expire_now: ['expires'],
  rules: ['rule', 'rules'],
  split: ['variant', 'split'],
  password: ['password', 'password-file'],
  events: ['event'],
  q: ['text'],
};

function findTypedOption(command: Command, path: Issue['path']): string | undefined {
  // A job's request has its fields one level down.
  const field = String(path[path[0] === 'change' || path[0] === 'filter' ? 1 : 0]);
  const names = OPTIONS[field] ?? [field.replace(/_at$/, '').replaceAll('_', '-')];
  return command.options.find(
    (option) =>
      names.includes(path[0] === 'change' ? option.name() : option.name().replace(/^where-/, '')) &&
      (path[0] !== 'filter' || option.name().startsWith('where-')) &&
      command.getOptionValueSource(option.attributeName()) === 'cli',
  )?.long;
}

/** The issue's sentence, after the option that caused it. */
function formatIssue({ path, message }: Issue, command?: Command): string {
  const option = command && findTypedOption(command, path);
  return option ? `${option}: ${message}` : message;
}
