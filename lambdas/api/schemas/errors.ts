import * as z from 'zod';
import { errorCodes } from '../../core/platform/api-error.js';
import { Issue } from '../../core/platform/issue.js';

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
