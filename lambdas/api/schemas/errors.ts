import * as z from 'zod';
import { errorCodes } from '../../core/platform/api-error.js';

export const ErrorBody = z
  .object({
    error: z.enum(errorCodes),
    message: z.string().describe('The cause and the fix.'),
    suggestions: z.array(z.string()).optional().describe('With `alias_conflict`: aliases that are free.'),
  })
  .meta({ id: 'Error' });
