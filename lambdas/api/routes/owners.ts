import { findLinkOwners } from '../../core/links/owners.js';
import { json } from '../../core/platform/http.js';
import { route } from '../route.js';
import { OwnerList } from '../schemas/owners.js';
import type * as api from '../types.js';

const list = route(
  {
    id: 'listOwners',
    method: 'GET',
    path: '/v1/owners',
    summary: 'List the known owners',
    access: 'key',
    requires: 'listOwners',
    responses: { 200: { description: 'Those of keys, sessions, single sign-on and links.', schema: OwnerList } },
  },
  async (_, { keys, table, accessRules }) => {
    const [issued, ofLinks] = await Promise.all([keys.list(), findLinkOwners(table)]);
    const teams = accessRules.map(({ owner }) => owner);
    const names = new Set(['admin', ...teams, ...issued.map(({ owner }) => owner), ...ofLinks.owners]);
    const owners = [...names]
      .sort((a, b) => a.localeCompare(b, 'en'))
      .map((owner) => ({ owner, has_links: ofLinks.owners.has(owner), single_sign_on: teams.includes(owner) }));
    return json(200, { owners, complete: ofLinks.complete } satisfies api.OwnerList);
  },
);

export const ownerRoutes = [list];
