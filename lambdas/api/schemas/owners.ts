import * as z from 'zod';

export const OwnerList = z.object({
  owners: z.array(z.object({ owner: z.string() })).describe('In alphabetical order.'),
});
