import type { ErrorBody } from '../../../lambdas/api/types.js';
import { CommandError } from '../../terminal/errors.js';
import type { Answer } from './transport.js';

/** The API's own "no", as opposed to a failure to get an answer. */
export class Refused extends CommandError {
  constructor(
    readonly status: number,
    readonly body: ErrorBody,
  ) {
    const free = body.suggestions?.length ? ` Free: ${body.suggestions.join(', ')}.` : '';
    super(body.message + free);
  }
}

export function jsonOf(answer: Answer): unknown {
  try {
    return JSON.parse(answer.bytes.toString());
  } catch {
    return undefined;
  }
}

/** Undefined where something in front of the API answered in its place. */
export function errorBodyOf(answer: Answer): ErrorBody | undefined {
  const body = jsonOf(answer) as Partial<ErrorBody> | null | undefined;
  return typeof body?.error === 'string' && typeof body.message === 'string' ? (body as ErrorBody) : undefined;
}
