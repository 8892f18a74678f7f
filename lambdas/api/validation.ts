import type * as z from 'zod';
import { limits } from '../contract/limits.js';
import { quote, type ErrorCode } from '../core/platform/api-error.js';
import { fieldError, type Fault } from '../core/platform/field-error.js';
import type { Issue } from '../core/platform/issue.js';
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

const CODES: Partial<Record<PropertyKey, ErrorCode>> = { url: 'invalid_url', alias: 'invalid_alias' };

const MAX_NAMED = 3;

const OVER: Partial<Record<string, Issue['code']>> = { string: 'too_long', array: 'too_many' };
const UNDER: Partial<Record<string, Issue['code']>> = { string: 'too_short', array: 'too_few' };

/** An issue's members, and the words that follow the field's name unless its schema has its own. */
function describeIssue(issue: z.core.$ZodIssue): Members & { fault: string } {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return { code: 'required', fault: 'is required' };
      return { code: 'wrong_type', fault: `must be ${KINDS[issue.expected] ?? issue.expected}` };
    case 'invalid_value': {
      const choices = issue.values as NonNullable<Members['choices']>;
      const code = issue.input === undefined ? 'required' : 'not_a_choice';
      return { code, choices, fault: `must be one of ${choices.join(', ')}` };
    }
    case 'too_big': {
      const maximum = Number(issue.maximum);
      const fault = issue.origin === 'string' ? `is over ${maximum} characters` : `must be at most ${maximum}`;
      return { code: OVER[issue.origin] ?? 'too_large', maximum, fault };
    }
    case 'too_small': {
      const [code, minimum] = [UNDER[issue.origin], Number(issue.minimum)];
      const fault = issue.origin === 'string' ? `is under ${minimum} characters` : `must be at least ${minimum}`;
      return code && minimum === 1 ? { code: 'empty', fault } : { code: code ?? 'too_small', minimum, fault };
    }
    default:
      return { code: 'invalid', ...('params' in issue && issue.params), fault: 'is not valid' };
  }
}

/** Leaves zod's own messages empty. That of unknown fields lists the known ones, since an issue loses its schema. */
const listKnownFields: z.core.$ZodErrorMap = ({ code, inst }) =>
  code === 'unrecognized_keys' ? JSON.stringify(Object.keys((inst as z.ZodObject).shape)) : '';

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
    const described = describeIssue(issue);
    return [{ path: toPath(issue.path), ...described, subject, fault: issue.message || described.fault }];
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
  const result = schema.safeParse(input, { error: listKnownFields, reportInput: true });
  if (result.success) return result.data;
  // An unknown field is listed first, because it is often a misspelling of the one that is missing.
  const issues = result.error.issues.toSorted((a, b) => a.path.length - b.path.length);
  const faults = issues.flatMap((issue) =>
    toFaults(issue, issue.path.length ? describePath(input, issue.path) : whole),
  );
  throw fieldError(CODES[issues[0]?.path[0] ?? ''] ?? 'invalid_request', faults);
}
