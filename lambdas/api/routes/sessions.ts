import { getSignedInPerson } from '../../core/access/caller.js';
import { ApiError } from '../../core/platform/api-error.js';
import { logger } from '../../core/platform/telemetry.js';
import { route } from '../route.js';
import { SignInMethods } from '../schemas/auth.js';

const methods = route('GET /v1/auth', {
  id: 'getSignInMethods',
  summary: 'Ask whether single sign-on is on',
  access: 'anyone',
  responses: { 200: { description: 'Keys work either way.', schema: SignInMethods } },
  handle: (_, { hasSingleSignOn }) => ({ single_sign_on: hasSingleSignOn }),
});

const logout = route('POST /v1/auth/logout', {
  id: 'endSession',
  summary: 'End the session that makes this request',
  allowsViewers: true,
  responses: { 204: { description: 'It stops working within 10 s.' } },
  async handle({ caller }, { keyManager, authenticator }) {
    if (!getSignedInPerson(caller)) {
      throw new ApiError('invalid_request', 'This is an API key, and not a session. Revoke it to end it.');
    }
    await keyManager.revoke(caller, caller.keyId);
    authenticator.forget(caller.keyId);
    logger.info('Someone signed out', { key_id: caller.keyId });
  },
});

/** Sessions outlast the setting by some hours, so they can always be ended. */
export const sessionRoutes = [methods, logout];
