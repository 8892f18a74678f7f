import * as z from 'zod';
import { issueCodes, type Issue as IssueType } from '../../contract/issues.js';
import { errorCodes } from '../../core/platform/api-error.js';

export const Issue = z
  .object({
    path: z.array(z.union([z.string(), z.int()])).describe('The field, such as `["rules", 0, "url"]`.'),
    code: z.enum(issueCodes).describe('The kind of fault. It does not change between releases.'),
    message: z.string().describe('A sentence to show beside the field.'),
    minimum: z.number().optional().describe('The lower limit on the length, count or value.'),
    maximum: z.number().optional().describe('The upper limit on the length, count or value.'),
    time: z.string().optional().describe('With `too_early` and `too_late`: the time that is the limit.'),
    choices: z
      .array(z.union([z.string(), z.number()]))
      .optional()
      .describe('The values that the field takes, or with `unknown_field` the fields that are known.'),
    link_id: z.string().optional().describe('The link that has the external id.'),
  } satisfies Record<keyof IssueType, z.ZodType>)
  .meta({ id: 'Issue' });

export const ErrorBody = z
  .object({
    error: z.enum(errorCodes),
    message: z.string().describe('The cause and the fix.'),
    issues: z.array(Issue).optional().describe("With an error about the request's fields: one entry for each fault."),
    suggestions: z.array(z.string()).optional().describe('With `alias_conflict`: aliases that are free.'),
    retry_after: z.int().optional().describe('With `rate_limited` and `unavailable`: the seconds to wait.'),
    etag: z.string().optional().describe("With `precondition_failed`: the link's ETag now."),
  })
  .meta({ id: 'Error' });
