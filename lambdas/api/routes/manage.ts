import * as z from 'zod';
import { toStoredSettings } from '../../contract/link-fields.js';
import { can } from '../../contract/permissions.js';
import { parseDestinations } from '../../core/links/destination.js';
import { ApiError } from '../../core/platform/api-error.js';
import { noContent } from '../../core/platform/http.js';
import { logger } from '../../core/platform/telemetry.js';
import { ifMatchHeader as headers, parseIfMatch } from '../etag.js';
import { adminsOnly, parseLinkId, route } from '../route.js';
import { Link, LinkPatch } from '../schemas/links.js';

const path = '/v1/links/{code}';
const responses = { 200: { description: 'The link. Its ETag is its version.', schema: Link } };

const get = route(
  { id: 'getLink', method: 'GET', path, summary: 'Read a link', access: 'key', responses },
  async ({ parameter, caller }, { editor, presenter }) =>
    presenter.reply(await editor.get({ id: parseLinkId(parameter), caller })),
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
    errorStatuses: [403, 409, 412, 429],
  },
  async ({ event, parameter, caller, body }, { editor, presenter, ownHosts, config }) => {
    if (body.owner !== undefined && !can(caller, 'assign', { owner: body.owner })) {
      // Another owner's link gets its 404 first.
      await editor.get({ id: parseLinkId(parameter), caller });
      throw adminsOnly('Changing the owner', 'owner');
    }
    const edits = parseDestinations(toStoredSettings(body), ownHosts, { schemes: config.allowedSchemes });
    const target = { id: parseLinkId(parameter), caller, versions: parseIfMatch(event) };
    return presenter.reply(await editor.edit(target, edits, body.password));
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
  async ({ event, parameter, caller, query }, { editor, erasure }) => {
    const versions = parseIfMatch(event);
    if (query.erase !== 'true') {
      await editor.delete({ id: parseLinkId(parameter), caller, versions });
      return noContent();
    }
    if (!can(caller, 'erase')) throw adminsOnly('Erasing', 'erase');
    if (versions) throw new ApiError('invalid_request', 'Erasing takes no If-Match. Leave the header out.');
    const id = parseLinkId(parameter);
    await erasure.erase(id, caller);
    logger.info('A link was erased', { code: id.key, key_id: caller.keyId });
    return noContent();
  },
);

const restore = route(
  { id: 'restoreLink', method: 'POST', path: `${path}/restore`, summary: 'Undo a delete', access: 'key', responses },
  async ({ parameter, caller }, { editor, presenter }) =>
    presenter.reply(await editor.restore({ id: parseLinkId(parameter), caller })),
);

export const manageRoutes = [get, edit, remove, restore];
