import type * as z from 'zod';
import type { IssueCode } from '../contract/issues.js';
import { limits } from '../contract/limits.js';
import { quote, type ErrorCode } from '../core/platform/api-error.js';
import { fieldError, type Fault } from '../core/platform/field-error.js';
import type { Members } from './schemas/fields.js';

const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a JSON object',
  record: 'a JSON object',
};

const CODES: ReadonlyMap<PropertyKey | undefined, ErrorCode> = new Map([
  ['url', 'invalid_url'],
  ['alias', 'invalid_alias'],
]);

const MAX_NAMED = 3;

/** Completes a sentence that starts with the field's name. A schema's own message takes precedence. */
const describeIssue: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is required' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}`;
    case 'too_big':
      return issue.origin === 'string' ? `is over ${issue.maximum} characters` : `must be at most ${issue.maximum}`;
    case 'too_small':
      return issue.origin === 'string' ? `is under ${issue.minimum} characters` : `must be at least ${issue.minimum}`;
    case 'unrecognized_keys':
      // The known fields, for `toFaults`. The finished issue no longer has its schema.
      return JSON.stringify(Object.keys((issue.inst as z.ZodObject).shape));
    default:
      return 'is not valid';
  }
};

const OVER: Partial<Record<string, IssueCode>> = { string: 'too_long', array: 'too_many' };
const UNDER: Partial<Record<string, IssueCode>> = { string: 'too_short', array: 'too_few' };

function classify(issue: z.core.$ZodIssue): Members {
  switch (issue.code) {
    case 'invalid_type':
      return { code: issue.input === undefined ? 'required' : 'wrong_type' };
    case 'invalid_value':
      return {
        code: issue.input === undefined ? 'required' : 'not_a_choice',
        choices: issue.values as Members['choices'],
      };
    case 'too_big':
      return { code: OVER[issue.origin] ?? 'too_large', maximum: Number(issue.maximum) };
    case 'too_small': {
      const code = UNDER[issue.origin];
      return code && issue.minimum === 1
        ? { code: 'empty' }
        : { code: code ?? 'too_small', minimum: Number(issue.minimum) };
    }
    default:
      return { code: 'invalid', ...('params' in issue && issue.params) };
  }
}

/** A field's path, with the name of the rule or variant that it is in. */
function describePath(input: unknown, path: readonly PropertyKey[]): string {
  const step = (value: unknown, key: PropertyKey) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key];
  const name = path.length < 2 ? undefined : [...path.slice(0, 2), 'name'].reduce(step, input);
  return quote(path.join('.')) + (typeof name === 'string' && name && path[2] !== 'name' ? ` (in ${quote(name)})` : '');
}

/** A key comes from the caller, and can be of any length. */
const toPath = (keys: readonly PropertyKey[]) =>
  keys.map((key) => (typeof key === 'number' ? key : String(key).slice(0, limits.name)));

function toFaults(issue: z.core.$ZodIssue, subject: string): Fault[] {
  if (issue.code !== 'unrecognized_keys') {
    return [{ path: toPath(issue.path), ...classify(issue), subject, fault: issue.message }];
  }
  const unknown = issue.keys.slice(0, MAX_NAMED).map(quote).join(', ');
  const choices = JSON.parse(issue.message) as string[];
  return issue.keys.map((key) => ({
    path: toPath([...issue.path, key]),
    code: 'unknown_field',
    choices,
    message: `The field ${quote(key)} is not known.`,
    summary: `${subject} has the unknown field ${unknown} (known fields: ${choices.join(', ') || 'none'}).`,
  }));
}

/**
 * The value that `schema` makes of `input`, or a 400 that names the fields at fault.
 *
 * @param whole What to call the input itself, such as "The body".
 */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown, whole: string): z.output<Schema> {
  const result = schema.safeParse(input, { error: describeIssue, reportInput: true });
  if (result.success) return result.data;
  // An unknown field is listed first, because it is often a misspelling of the one that is missing.
  const issues = result.error.issues.toSorted((a, b) => a.path.length - b.path.length);
  const faults = issues.flatMap((issue) =>
    toFaults(issue, issue.path.length ? describePath(input, issue.path) : whole),
  );
  throw fieldError(CODES.get(issues[0]?.path[0]) ?? 'invalid_request', faults);
}
