import * as z from 'zod';
import { parseDestination } from '../../core/links/destination.js';
import { ApiError } from '../../core/platform/api-error.js';
import { noContent, type HttpEvent } from '../../core/platform/http.js';
import { logger } from '../../core/platform/telemetry.js';
import { editsOf } from '../edits.js';
import { linkReply } from '../present.js';
import { adminsOnly, route } from '../route.js';
import { Link, LinkPatch } from '../schemas/links.js';
import { editor, erasure, ownHosts } from '../services.js';

const path = '/v1/links/{code}';
const headers = { 'If-Match': 'Act only if the link still has this ETag.' };
const responses = { 200: { description: 'The link. Its ETag is its version.', schema: Link } };

/** CloudFront weakens an ETag when it compresses, and shells eat quotes, so both spellings count. */
function parseIfMatch(event: HttpEvent): number[] | undefined {
  const sent = event.headers['if-match']?.trim();
  if (sent === undefined || sent === '*') return undefined;
  return sent.split(',').map((tag) => Number(/^(?:W\/)?"?(\d+)"?$/.exec(tag.trim())?.[1]));
}

const get = route(
  { id: 'getLink', method: 'GET', path, summary: 'Read a link', access: 'key', responses },
  async ({ id: code, caller }) => linkReply(await editor.get({ code, caller })),
);

const edit = route(
  {
    id: 'editLink',
    method: 'PATCH',
    path,
    summary: 'Change a link',
    access: 'key',
    headers,
    body: LinkPatch,
    responses,
    errorStatuses: [403, 409, 412],
  },
  async ({ event, id: code, caller, body: { url, owner, ...fields } }) => {
    if (owner !== undefined && owner !== caller.owner && caller.role !== 'admin') {
      await editor.get({ code, caller });
      throw adminsOnly('Changing "owner"');
    }
    const edits = {
      ...editsOf(fields),
      ...(url !== undefined && { url: parseDestination(url, ownHosts) }),
      ...(owner !== undefined && { owner }),
    };
    return linkReply(await editor.edit({ code, caller, versions: parseIfMatch(event) }, edits));
  },
);

const remove = route(
  {
    id: 'deleteLink',
    method: 'DELETE',
    path,
    summary: 'Delete or erase a link',
    access: 'key',
    headers,
    query: z.strictObject({
      erase: z.enum(['true', 'false']).optional().describe('Admins only: remove all that is known of it, for good.'),
    }),
    responses: { 204: { description: 'The link answers 410, and its code goes to no one else.' } },
    errorStatuses: [403, 412],
  },
  async ({ event, id: code, caller, query }) => {
    const versions = parseIfMatch(event);
    if (query.erase !== 'true') {
      await editor.delete({ code, caller, versions });
      return noContent;
    }
    if (caller.role !== 'admin') throw adminsOnly('Erasing');
    if (versions) throw new ApiError('invalid_request', 'Erasing takes no If-Match. Leave the header out.');
    await erasure.erase(code);
    logger.info('A link was erased', { code, key_id: caller.keyId });
    return noContent;
  },
);

const restore = route(
  { id: 'restoreLink', method: 'POST', path: `${path}/restore`, summary: 'Undo a delete', access: 'key', responses },
  async ({ id: code, caller }) => linkReply(await editor.restore({ code, caller })),
);

export const manageRoutes = [get, edit, remove, restore];
