import * as z from 'zod';

const Owner = z.object({
  owner: z.string(),
  has_links: z.boolean().describe('Deleted links count. It may lag a write by a moment.'),
  single_sign_on: z.boolean().describe('Whether it is a team that people can sign in to.'),
});

export const OwnerList = z.object({
  owners: z.array(Owner).describe('In alphabetical order.'),
  complete: z
    .boolean()
    .describe(
      'False if too many owners have links to find them all. Those that only have links may then be missing, and `has_links` may be wrongly false.',
    ),
});
