import { DateTime } from 'luxon';
import * as z from 'zod';
import { limits } from '../../contract/limits.js';
import { quote } from '../../core/platform/api-error.js';
import type { Issue } from '../../core/platform/issue.js';

export type Members = Omit<Issue, 'path' | 'message'>;

/** The options of a `refine` whose issue has these members. Without them, its code is `invalid`. */
export const failsWith = (params: Members, error: string | z.core.$ZodErrorMap) => ({ params, error });

export const tooLong = (maximum: number) => failsWith({ code: 'too_long', maximum }, `is over ${maximum} characters`);

export const EMPTY = failsWith({ code: 'empty' }, 'is empty');

export const hasNoControl = [(value: string) => !/\p{Cc}/u.test(value), 'holds a control character'] as const;

/** Trimmed text of up to `max` characters. An emoji counts as one. */
export const text = (max: number) =>
  z
    .string()
    .trim()
    .refine((value) => value.length <= 2 * max && Array.from(value).length <= max, tooLong(max))
    .refine((value) => !/\p{Surrogate}/u.test(value), 'holds half of a Unicode surrogate pair')
    .meta({ maxLength: max });

export const nonEmptyText = (max: number) => text(max).min(1, 'is empty');

export const owner = nonEmptyText(limits.name)
  .refine(...hasNoControl)
  .refine((value) => value !== '*', failsWith({ code: 'reserved' }, 'cannot be "*", which stands for everyone'));

/** One of `values`, in any letter case. */
export const anyCase = <const Value extends string>(values: readonly Value[]) =>
  z
    .string()
    .trim()
    .refine((input) => values.some((known) => known === input.toLowerCase()), {
      params: { code: 'not_a_choice', choices: [...values] } satisfies Members,
      error: ({ input }) => `is ${quote(String(input))}, which is not one of ${values.join(', ')}`,
      abort: true,
    })
    .transform((input) => input.toLowerCase() as Value)
    .describe(`One of ${values.join(', ')}.`);

export const timestamp = z.iso.datetime();

const DATE = /^\d{4}-\d\d-\d\d$/;
const TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)? ?(Z|[+-](?:[01]\d|2[0-3]):?[0-5]\d)?$/;

/** An RFC 3339 time, or a date that stands for `timeOfDay` in UTC. The result is in UTC, so it sorts as text. */
export const instant = (timeOfDay: string) =>
  z.string().transform((input, context) => {
    const fail = (message: string) => {
      context.issues.push({ code: 'custom', message, input });
      return z.NEVER;
    };
    const typed = input.trim().toUpperCase();
    const full = DATE.test(typed) ? `${typed}T${timeOfDay}Z` : typed;
    const match = TIME.exec(full);
    if (!match) return fail('must be a time such as 2031-01-01T09:00:00Z, or a date such as 2031-01-01');
    if (!match[1]) return fail('has no UTC offset: add Z or an offset such as +01:00');
    const time = DateTime.fromISO(`${full.slice(0, 10)}T${full.slice(11).replace(' ', '')}`, { zone: 'utc' });
    if (!time.isValid) return fail('is not a real date and time');
    return time.year >= 1970 && time.year <= 9999 ? time.toISO() : fail('must be in the years 1970 to 9999');
  });

export const cursorQuery = { cursor: z.string().max(2000).optional().describe('`next_cursor` of the page before.') };

export const pageQuery = {
  limit: z.coerce.number().int().min(1).max(limits.page).default(limits.defaultPage),
  ...cursorQuery,
};

export const nextCursor = z.string().nullable().describe('Null on the last page. Earlier pages may be short or empty.');
