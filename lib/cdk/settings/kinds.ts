import { domainToASCII } from 'node:url';
import * as z from 'zod';
import { hasToken, isConstruct, isNumberToken, isToken } from './tokens.js';

// A value is text when it comes from `-c` or a variable, and typed when it comes from cdk.json or from code. Only text is
// parsed, and never a token. A prop may be text too, because an app can pass on what `tryGetContext` gives it.
// A kind's error completes the sentence "<setting> must be …".

/** For a value that shapes the templates, or that nothing would check later. */
export const known = <Kind extends z.ZodType>(kind: Kind) =>
  z
    .unknown()
    .refine((value) => !hasToken(value), 'known before the deployment, so without tokens')
    .pipe<z.ZodType<z.output<Kind>>>(kind as z.ZodType<z.output<Kind>>);

export const flag = known(
  z.union([z.boolean(), z.literal([0, 1]).transform(Boolean), z.string().trim().pipe(z.stringbool())], 'true or false'),
);

export function whole(expected: string, allowed: (value: number) => boolean) {
  const digits = z.string().trim().regex(/^\d+$/, expected).transform(Number);
  return z
    .union([z.number(), digits], expected)
    .refine((value) => isNumberToken(value) || (Number.isInteger(value) && allowed(value)), expected);
}

export const between = (min: number, max: number) =>
  whole(`a whole number from ${min} to ${max}`, (value) => value >= min && value <= max);

/** Lets a token past `kind`, whose checks and changes would spoil it. */
export const orToken = <Value extends string>(kind: z.ZodType<Value>) =>
  z.unknown().transform((value, context) => {
    if (typeof value === 'string' && isToken(value)) return value as Value;
    const { data, error } = kind.safeParse(value);
    for (const { message } of error?.issues ?? []) context.issues.push({ code: 'custom', message, input: value });
    return data ?? z.NEVER;
  });

/** An unresolved token from another construct is accepted, because its value is unknown until deployment. */
export const text = (expected: string, pattern: RegExp) =>
  z
    .string(expected)
    .trim()
    .refine((value) => isToken(value) || pattern.test(value), expected);

const HOST = 'a host name such as go.example.com, with no scheme or path';

export const host = text(HOST, /^[^\s/:@?#\\]+$/)
  .transform((value) => (isToken(value) ? value : domainToASCII(value).replace(/\.$/, '')))
  .pipe(text(HOST, /^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]+$/));

export const webAddress = orToken(z.url({ protocol: /^https?$/, error: 'an http or https URL' }));

export const splitList = (text: string): string[] => (isToken(text) ? [text] : (text.match(/[^\s,"[\]]+/g) ?? []));

/** An array, or text separated by commas or spaces, with or without the brackets and quotes of a JSON array. */
export const list = (item: z.ZodType<string>) =>
  z.preprocess(
    (value) =>
      [value]
        .flat()
        .filter((member) => member != null)
        .map(String)
        .flatMap(splitList),
    z.array(orToken(item)),
  );

/** A value that `-c` or a variable gives as JSON text. Other text is left for `kind` to refuse. */
export const json = <Kind extends z.ZodType>(kind: Kind) =>
  z.preprocess((value, context) => {
    if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
    try {
      return JSON.parse(value) as unknown;
    } catch (error) {
      // Node quotes the text around some faults, and that may be part of a secret.
      const cause = (error as Error).message.replace(/, (\.\.\.)?".*/s, '');
      context.issues.push({ code: 'custom', message: `valid JSON (${cause})`, input: value });
      return z.NEVER;
    }
  }, kind);

/** An object that names its known keys when it is given another. */
export const fields = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, `an object with no other keys than ${Object.keys(shape).join(', ')}`);

/** A construct refers to itself, so it has no JSON. */
const show = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) => (isConstruct(part) ? `the construct ${String(part)}` : part)).slice(
    0,
    200,
  );

/** The sentence for a setting's first fault, which may be deep inside it. */
export function describeFault(name: string, value: unknown, { issues: [issue] }: z.ZodError, isSecret = false): string {
  const path = (issue?.path ?? []).map(String);
  const unknown = issue?.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
  // A member of a plain list is shown with its list.
  const isNested = path.some((key) => !/^\d+$/.test(key));
  const shown = unknown ?? (isNested ? issue?.input : value);
  const not = isSecret || shown === undefined || hasToken(shown) ? '' : `, not ${show(shown)}`;
  return `${isNested || unknown ? [name, ...path].join('.') : name} must be ${issue?.message ?? 'valid'}${not}.`;
}
