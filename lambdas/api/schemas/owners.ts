import * as z from 'zod';
import { LINKS_PER_OWNER_READ, MAX_OWNER_READS } from '../../core/links/owners.js';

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
      `False if ${MAX_OWNER_READS} reads of ${LINKS_PER_OWNER_READ} links, each of which finds at least one more ` +
        'owner, did not find all. Owners that only have links may then be missing, and `has_links` may be wrongly false.',
    ),
});
