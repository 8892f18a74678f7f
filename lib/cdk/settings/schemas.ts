// The schemas that settings are built from. The local stack shares them, so they do not load the CDK.
// A schema's error completes the sentence "<setting> must be …".
import { domainToASCII } from 'node:url';
import * as z from 'zod';

export const flag = z.boolean('true or false');

export const whole = (expected: string, isAllowed: (value: number) => boolean) =>
  z.number(expected).refine((value) => Number.isInteger(value) && isAllowed(value), expected);

export const between = (min: number, max: number) =>
  whole(`a whole number from ${min} to ${max}`, (value) => value >= min && value <= max);

export const text = (expected: string, pattern: RegExp) => z.string(expected).trim().regex(pattern, expected);

export const oneOf = <const Value extends string>(values: readonly Value[], expected = `one of ${values.join(', ')}`) =>
  z.string(expected).trim().toLowerCase().pipe(z.enum(values, expected));

const HOST = 'a host name such as go.example.com, with no scheme or path';

export const host = text(HOST, /^[^\s/:@?#\\]+$/)
  .transform((value) => domainToASCII(value).replace(/\.$/, ''))
  .pipe(text(HOST, /^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]+$/));

export const webAddress = z.url({ protocol: /^https?$/, error: 'an http or https URL' });

export const list = <Item extends z.ZodType>(item: Item) => z.array(item, 'a list');

export const areDifferent = (values: readonly unknown[]): boolean => new Set(values).size === values.length;

/** An object that names its known keys when it is given another. */
export const fields = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, `an object with no other keys than ${Object.keys(shape).join(', ')}`);

/** Takes a value as it is if `isTaken`, and otherwise parses it. Unlike a union, it keeps the errors of `schema`. */
export const orElse = <Taken, Value>(isTaken: (value: unknown) => value is Taken, schema: z.ZodType<Value>) =>
  z.unknown().transform((value, context) => {
    if (isTaken(value)) return value;
    const { data, error } = schema.safeParse(value, { reportInput: true });
    for (const issue of error?.issues ?? []) context.issues.push({ ...issue, continue: false } as z.core.$ZodRawIssue);
    return data as Value;
  });
