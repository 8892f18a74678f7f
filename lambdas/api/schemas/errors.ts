import * as z from 'zod';
import { errorCodes } from '../../core/platform/api-error.js';

export const Issue = z
  .object({
    path: z.array(z.union([z.string(), z.int()])).describe('The field, such as `["rules", 0, "url"]`.'),
    code: z.string().describe('The kind of fault. It does not change between releases.'),
    message: z.string().describe('A sentence to show beside the field.'),
    minimum: z.number().optional(),
    maximum: z.number().optional(),
    time: z.string().optional().describe('The time that the fault is about.'),
  })
  .meta({ id: 'Issue' });

export const ErrorBody = z
  .object({
    error: z.enum(errorCodes),
    message: z.string().describe('The cause and the fix.'),
    issues: z.array(Issue).optional().describe("With an error about the request's fields: one entry for each fault."),
    suggestions: z.array(z.string()).optional().describe('With `alias_conflict`: aliases that are free.'),
  })
  .meta({ id: 'Error' });
