import { ApiError, quote, type ErrorCode } from './api-error.js';
import { nameField } from './field-names.js';
import type { Issue } from './issue.js';

/** Words that follow the field's name. The issue gets the name that people know, and the error gets the API's. */
interface Predicate {
  readonly fault: string;
  /** What the error's own message calls the field. @default - its path, in quotes */
  readonly subject?: string;
}

interface Sentence {
  readonly message: string;
  /** The sentence for the error's own message. @default - the same */
  readonly summary?: string;
}

/** What is wrong with one field. */
export type Fault = Omit<Issue, 'message'> & (Predicate | Sentence);

/** A body can have thousands of faults. */
const MAX_ISSUES = 50;
const MAX_SUMMARIES = 3;

function toSentence(given: Fault): Issue & Sentence {
  if ('message' in given) return given;
  const { fault, subject = quote(given.path.join('.')), ...issue } = given;
  const name = issue.path.length > 0 ? nameField(issue.path) : subject;
  return { ...issue, message: `${name} ${fault}.`, summary: `${subject} ${fault}.` };
}

/** The error for a request whose fields are at fault. Each fault becomes one of its `issues`. */
export function fieldError(code: ErrorCode, faults: Fault | readonly Fault[], details?: object): ApiError {
  const sentences = [faults].flat().slice(0, MAX_ISSUES).map(toSentence);
  const summaries = [...new Set(sentences.map(({ message, summary = message }) => summary))];
  const issues = sentences.map(({ summary, ...issue }) => issue);
  return new ApiError(code, summaries.slice(0, MAX_SUMMARIES).join(' '), { details: { issues, ...details } });
}

/** Runs a check of one member of the body, so that its issues' paths start with that member's name. */
export async function withinField<Result>(name: string, check: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof ApiError) || !error.extras.details?.issues) throw error;
    const issues = (error.extras.details.issues as Issue[]).map((issue) => ({ ...issue, path: [name, ...issue.path] }));
    throw new ApiError(error.code, error.message, { details: { issues } });
  }
}

/** Throws unless the expiry of a link or a key is still to come. */
export function checkFutureExpiry(expiresAt: string | undefined): void {
  if (expiresAt === undefined || Date.parse(expiresAt) > Date.now()) return;
  const words = { subject: `"expires_at" (${expiresAt})`, fault: 'is in the past. Choose a time in the future' };
  const time = new Date().toISOString();
  throw fieldError('invalid_request', { path: ['expires_at'], code: 'too_early', time, ...words });
}
