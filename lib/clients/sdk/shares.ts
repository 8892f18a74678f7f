import type { Me, Share } from '../../../lambdas/api/types.js';
import { can } from '../../../lambdas/contract/permissions.js';
import type { ApiClient } from './api-client.js';
import { describeLinkId } from './link-id.js';

/** Such as "link sale" or "tag spring". */
export const nameSubject = ({ link, tag }: Share): string => (link ? `link ${describeLinkId(link)}` : `tag ${tag}`);

export const nameMaker = ({ created_by, created_by_name }: Share): string => created_by_name ?? `key ${created_by}`;

/** All the shares that `me` may see. */
export async function listVisibleShares(api: ApiClient, me: Me): Promise<Share[]> {
  if (!can(me, 'manageShares', me)) return [];
  return (await api.listShares(can(me, 'manageShares') ? '*' : undefined)).shares;
}

/** The shares that revoking a key would end, as far as `me` may see them. */
export const listSharesOfKey = async (api: ApiClient, me: Me, id: string): Promise<Share[]> =>
  (await listVisibleShares(api, me)).filter(({ created_by }) => created_by === id);
