import { parse } from 'tldts';
import { requestSweeps } from '../../core/abuse/blocklist-sweep.js';
import type { BlockedDomain as StoredDomain } from '../../core/abuse/blocklist.js';
import { tryParseDomain } from '../../core/abuse/domains.js';
import { ApiError, quote } from '../../core/platform/api-error.js';
import { json, noContent } from '../../core/platform/http.js';
import { logger } from '../../core/platform/telemetry.js';
import { route } from '../route.js';
import { BlockedDomain, Blocklist, NewBlockedDomain } from '../schemas/abuse.js';
import { blocklist, rescans } from '../services.js';
import type * as api from '../types.js';

const path = '/v1/blocklist/{domain}';

const present = ({ domain, reason, added_at, added_by }: StoredDomain): api.BlockedDomain => ({
  domain,
  reason: reason ?? null,
  added_at,
  added_by,
});

function parseDomain(name: string): string {
  const domain = tryParseDomain(name);
  if (domain) return domain;
  throw new ApiError('invalid_request', `${quote(name)} is not a domain. Give just a name such as example.com.`);
}

const list = route(
  {
    id: 'getBlocklist',
    method: 'GET',
    path: '/v1/blocklist',
    summary: 'List blocked domains',
    access: 'key',
    requires: 'manageBlocklist',
    responses: { 200: { description: 'In alphabetical order.', schema: Blocklist } },
  },
  async () => json(200, { domains: (await blocklist.list()).map(present) } satisfies api.Blocklist),
);

const add = route(
  {
    id: 'blockDomain',
    method: 'PUT',
    path,
    summary: 'Block a domain and its subdomains',
    access: 'key',
    requires: 'manageBlocklist',
    body: NewBlockedDomain,
    responses: { 200: { description: 'Its existing links are being taken down.', schema: BlockedDomain } },
    errorStatuses: [409],
  },
  async ({ parameter, caller, body }) => {
    const domain = parseDomain(parameter);
    const { isIcann, publicSuffix } = parse(domain);
    if (isIcann && publicSuffix === domain) {
      throw new ApiError('invalid_request', `${domain} would block every site under it. Give a whole domain.`);
    }
    const entry = {
      domain,
      reason: body?.reason || undefined,
      added_at: new Date().toISOString(),
      added_by: caller.owner,
    };
    await blocklist.add(entry);
    await requestSweeps(rescans);
    logger.info('A domain was blocked', { domain, key_id: caller.keyId });
    return json(200, present(entry));
  },
);

const remove = route(
  {
    id: 'unblockDomain',
    method: 'DELETE',
    path,
    summary: 'Take a domain off the blocklist',
    access: 'key',
    requires: 'manageBlocklist',
    responses: { 204: { description: 'The links that it blocked are being brought back.' } },
  },
  async ({ parameter, caller }) => {
    const domain = parseDomain(parameter);
    await blocklist.remove(domain);
    await requestSweeps(rescans);
    logger.info('A domain was unblocked', { domain, key_id: caller.keyId });
    return noContent;
  },
);

export const blocklistRoutes = [list, add, remove];
