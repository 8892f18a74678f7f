import type * as z from 'zod';

export class SettingsError extends Error {}

/** Whether an error must not show the value, such as one that may be a secret. */
export type IsHidden = (issue: z.core.$ZodIssue) => boolean;

function show(value: unknown): string {
  try {
    return JSON.stringify(value).slice(0, 200);
  } catch {
    // A construct refers to itself, so it has no JSON.
    return `the construct ${String(value)}`;
  }
}

/** Throws a `SettingsError` that describes the setting's first problem, which may be deep inside it. */
export function parseSetting<Value>(
  name: string,
  schema: z.ZodType<Value>,
  value: unknown,
  isHidden?: IsHidden,
): Value {
  const { data, error } = schema.safeParse(value, { reportInput: true });
  const [issue] = error?.issues ?? [];
  if (!issue) return data as Value;
  const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
  // A member of a plain list is shown with its list.
  const isNested = unknownKey !== undefined || issue.path.some((key) => typeof key === 'string');
  const [where, shown] = isNested ? [[name, ...issue.path].join('.'), unknownKey ?? issue.input] : [name, value];
  const not = shown === undefined || isHidden?.(issue) ? '' : `, not ${show(shown)}`;
  throw new SettingsError(`${where} must be ${issue.message}${not}.`);
}
