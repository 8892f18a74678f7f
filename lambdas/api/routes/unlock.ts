import { appendQuery } from '../../contract/choose.js';
import { UNLOCK_PATH } from '../../contract/routes.js';
import { joinToken, splitToken } from '../../core/access/unlock-tokens.js';
import { getViewerNetwork } from '../../core/access/viewer.js';
import { getLinkId, isLink } from '../../core/links/link.js';
import { unlockPage } from '../../core/pages/unlock.js';
import { ApiError, linkNotFound } from '../../core/platform/api-error.js';
import { NO_STORE } from '../../core/platform/http.js';
import { parsePastedLink, resolveLink } from '../domains.js';
import { isBrowserForm, route } from '../route.js';
import { Unlock } from '../schemas/links.js';
import { baseUrl, missLimit, unlocker, unlockTokens } from '../services.js';

export const unlock = route(
  {
    id: 'unlockLink',
    method: 'POST',
    path: UNLOCK_PATH,
    summary: 'Get through a password or a limit on clicks',
    access: 'anyone',
    body: Unlock,
    form: true,
    responses: {
      303: { description: 'To the short URL, with a token that lets this visitor through for a few seconds.' },
    },
    errorStatuses: [403, 404, 410, 429],
  },
  async ({ event, body }) => {
    const pasted = parsePastedLink(body.link);
    const { query } = splitToken(body.query ?? pasted.query);
    const network = getViewerNetwork(event);
    missLimit.check(network);
    const item = await resolveLink(pasted.id);
    if (!item) {
      missLimit.record(network);
      throw linkNotFound();
    }
    const id = getLinkId(item);
    try {
      const pass = await unlocker.unlock(item, { network, password: body.password });
      const token = pass && unlockTokens.issue(pass, id, event);
      const location = appendQuery(id.shortUrl(baseUrl), joinToken(query, token));
      return { statusCode: 303, headers: { location, ...NO_STORE } };
    } catch (error) {
      const mayRetry = error instanceof ApiError && ['wrong_password', 'rate_limited'].includes(error.code);
      if (!mayRetry || !isBrowserForm(event) || !isLink(item)) throw error;
      return unlockPage({ id, link: item, query, error });
    }
  },
);
