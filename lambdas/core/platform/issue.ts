import * as z from 'zod';

/** The kinds of fault that a request's field can have. Programs rely on them, so none may be renamed. */
const issueCodes = [
  'required',
  'unknown_field',
  'wrong_type',
  'invalid',
  'empty',
  'too_long',
  'too_short',
  'too_many',
  'too_few',
  'too_large',
  'too_small',
  'not_a_choice',
  'repeated',
  'too_early',
  'too_late',
  'invalid_url',
  'blocked_url',
  'reserved',
  'taken',
  'not_allowed',
  'wrong_password',
  'expired',
] as const;

/** One fault in a request's fields. Import only its type outside the API, so that no other function bundles zod. */
export const Issue = z
  .object({
    path: z.array(z.union([z.string(), z.int()])).describe('The field, such as `["rules", 0, "url"]`.'),
    code: z.enum(issueCodes).describe('The kind of fault. It does not change between releases.'),
    message: z.string().describe('A sentence to show beside the field.'),
    minimum: z.number().optional().describe('The lower limit on the length, count or value.'),
    maximum: z.number().optional().describe('The upper limit on the length, count or value.'),
    time: z.string().optional().describe('With `too_early`, `too_late` and `expired`: the time that is the limit.'),
    choices: z
      .array(z.union([z.string(), z.number(), z.boolean()]))
      .optional()
      .describe('The values that the field takes, or with `unknown_field` the fields that are known.'),
    link_id: z.string().optional().describe('The link that has the external id.'),
  })
  .meta({ id: 'Issue' });

export type Issue = z.output<typeof Issue>;
