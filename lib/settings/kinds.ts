import { domainToASCII } from 'node:url';
import { Token } from 'aws-cdk-lib';
import * as z from 'zod';

// A value is text when it comes from `-c`, and typed when it comes from cdk.json or from code. Each kind takes both.
// A kind's error completes the sentence "<setting> must be …".

export const flag = z.union(
  [z.boolean(), z.literal([0, 1]).transform(Boolean), z.string().trim().pipe(z.stringbool())],
  {
    error: 'true or false',
  },
);

export function whole(expected: string, allowed: (value: number) => boolean) {
  const digits = z.string().trim().regex(/^\d+$/, expected).transform(Number);
  return z.union([z.number(), digits], expected).refine((value) => Number.isInteger(value) && allowed(value), expected);
}

export const between = (min: number, max: number) =>
  whole(`a whole number from ${min} to ${max}`, (value) => value >= min && value <= max);

/** An unresolved token from another construct is accepted, because its value is unknown until deployment. */
export const text = (expected: string, pattern: RegExp) =>
  z
    .string(expected)
    .trim()
    .refine((value) => Token.isUnresolved(value) || pattern.test(value), expected);

const HOST = 'a host name such as go.example.com, with no scheme or path';

export const host = text(HOST, /^[^\s/:@?#\\]+$/)
  .transform((value) => (Token.isUnresolved(value) ? value : domainToASCII(value).replace(/\.$/, '')))
  .pipe(text(HOST, /^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]+$/));

export const webAddress = z.url({ protocol: /^https?$/, error: 'an http or https URL' });

/** An array, or text separated by commas or spaces, with or without the brackets and quotes of a JSON array. */
export const list = (item: z.ZodType<string>) =>
  z.preprocess((value) => String(value).match(/[^\s,"[\]]+/g) ?? [], z.array(item));
