import { getSignedInPerson } from '../../core/access/caller.js';
import { ApiError } from '../../core/platform/api-error.js';
import { json, noContent } from '../../core/platform/http.js';
import { logger } from '../../core/platform/telemetry.js';
import { route } from '../route.js';
import { SignInMethods } from '../schemas/auth.js';
import type * as api from '../types.js';

const methods = route(
  {
    id: 'getSignInMethods',
    method: 'GET',
    path: '/v1/auth',
    summary: 'Ask whether single sign-on is on',
    access: 'anyone',
    responses: { 200: { description: 'Keys work either way.', schema: SignInMethods } },
  },
  (_, { hasSingleSignOn }) => json(200, { single_sign_on: hasSingleSignOn } satisfies api.SignInMethods),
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
  async ({ caller }, { keyManager, authenticator }) => {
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
export const sessionRoutes = [methods, logout];
