import * as z from 'zod';
import { limits } from '../../contract/limits.js';
import { Key } from './keys.js';
import { Share } from './shares.js';
import { Webhook } from './webhooks.js';

const list = <Item extends z.ZodType>(item: Item, what: string) =>
  z.array(item).describe(`${what} Up to ${limits.removalList} are listed.`);

export const Removal = z.object({
  person: z.string(),
  known: z.boolean().describe('False if no sign-in, key or webhook here has this address. Check its spelling.'),
  ended_keys: list(Key, 'The sessions and personal keys that this request ended.'),
  paused_webhooks: list(Webhook, 'The webhooks whose URL they set.'),
  ended_shares: list(Share, 'The shares that they made, which this request ended.'),
  issued_keys: list(Key, 'The keys that they issued for others, which still work.'),
  unknown_webhooks: list(Webhook, "Their teams' webhooks that do not say who set their URL, and are left as they are."),
});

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
