import { getSignedInPerson } from '../../core/access/caller.js';
import { ApiError } from '../../core/platform/api-error.js';
import { json, noContent } from '../../core/platform/http.js';
import { logger } from '../../core/platform/telemetry.js';
import { hasSingleSignOn } from '../../core/sign-on/settings.js';
import { clearLogin, findLogin } from '../auth/cookies.js';
import { route } from '../route.js';
import { NewSession, SignInMethods } from '../schemas/auth.js';
import { IssuedKey } from '../schemas/keys.js';
import { authenticator, grants, keyManager } from '../services.js';
import type * as api from '../types.js';
import { presentKey } from './keys.js';
import { signOnRoutes } from './sign-on.js';

const methods = route(
  {
    id: 'getSignInMethods',
    method: 'GET',
    path: '/v1/auth',
    summary: 'Ask whether single sign-on is on',
    access: 'anyone',
    responses: { 200: { description: 'Keys work either way.', schema: SignInMethods } },
  },
  () => json(200, { single_sign_on: hasSingleSignOn } satisfies api.SignInMethods),
);

const create = route(
  {
    id: 'createSession',
    method: 'POST',
    path: '/v1/auth/session',
    summary: "Exchange a sign-in's grant for a session",
    access: 'anyone',
    body: NewSession,
    responses: { 201: { description: "The session's key, shown this once.", schema: IssuedKey } },
    errorStatuses: [403],
  },
  async ({ event, body: { grant, team, verifier } }) => {
    const { key, stored } = await grants.redeem(grant, verifier ?? findLogin(event, grant)?.attempt.secret, team);
    logger.info('Someone signed in', { key_id: stored.id, role: stored.role });
    return { ...json(201, { ...presentKey(stored), key } satisfies api.IssuedKey), cookies: clearLogin(grant) };
  },
);

const logout = route(
  {
    id: 'endSession',
    method: 'POST',
    path: '/v1/auth/logout',
    summary: 'End the session that makes this request',
    access: 'key',
    allowsViewers: true,
    responses: { 204: { description: 'It stops working within 10 s.' } },
  },
  async ({ caller }) => {
    if (!getSignedInPerson(caller)) {
      throw new ApiError('invalid_request', 'This is an API key, and not a session. Revoke it to end it.');
    }
    await keyManager.revoke(caller, caller.keyId);
    authenticator.forget(caller.keyId);
    logger.info('Someone signed out', { key_id: caller.keyId });
    return noContent();
  },
);

/** Sessions outlast the setting by some hours, so they can always be ended. */
export const sessionRoutes = [methods, logout, ...(hasSingleSignOn ? [...signOnRoutes, create] : [])];
