// `-c` and environment variables give only text. Each parser converts what it understands, and leaves the rest for the
// setting's schema to refuse.
import * as z from 'zod';

export const flagFromText = z
  .unknown()
  .transform((value) =>
    Array.isArray(value) ? value : (z.stringbool().safeParse(String(value).trim()).data ?? value),
  );

export const numberFromText = z
  .unknown()
  .transform((value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value));

function parseJson(value: unknown, context: z.RefinementCtx): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch (error) {
    // Node quotes the text around some errors, and that may be part of a secret.
    const cause = (error as Error).message.replace(/, (\.\.\.)?".*/s, '');
    context.issues.push({ code: 'custom', message: `valid JSON (${cause})`, input: value });
    return z.NEVER;
  }
}

export const objectFromText = z.unknown().transform(parseJson);

const splitWords = (member: unknown): unknown =>
  typeof member === 'string' || typeof member === 'number' ? (String(member).match(/[^\s,"[\]]+/g) ?? []) : member;

/** Words between commas or spaces, with or without the brackets and quotes of JSON. A list with objects must be JSON. */
export const listFromText = z
  .unknown()
  .transform((value, context) => (typeof value === 'string' && value.includes('{') ? parseJson(value, context) : value))
  .transform((value): unknown[] => [value].flat().flatMap(splitWords));
