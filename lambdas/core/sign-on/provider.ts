import * as client from 'openid-client';
import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { isLoopback } from '../../contract/oidc.js';
import { readEnv, requireEnv } from '../platform/config.js';
import { cachedSecret } from '../platform/secret.js';
import { toChallenge, type Attempt } from './attempt.js';
import { GOOGLE, hasAddress, readPerson } from './claims.js';
import { explainFailure, fetchFromProvider } from './provider-calls.js';
import { loadAccessRules } from './settings.js';
import type { Person } from './teams.js';

/** A callback makes four calls at most, which must fit in the function's time. */
const TIMEOUT_SECONDS = 5;

const issuer = new URL(requireEnv('oidcIssuer'));
const clientSecret = cachedSecret(requireEnv('oidcSecret'), ACCESS_CACHE_SECONDS);
const groupsClaim = readEnv('oidcGroupsClaim') ?? 'groups';
const verifiedDomains = readEnv('oidcVerifiedDomains')?.split(',');
const usesGroups = loadAccessRules().some(({ group }) => group !== undefined);

/** The body is preferred, because providers disagree on how a secret is encoded in the header. */
const authenticateWith =
  (secret: string): client.ClientAuth =>
  (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (takesBody ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };

/** Not cached: sign-ins are rare, and so a provider that is down, or has a new signing key, is noticed at once. */
const discover = (authentication?: client.ClientAuth): Promise<client.Configuration> =>
  client.discovery(issuer, requireEnv('oidcClientId'), undefined, authentication, {
    timeout: TIMEOUT_SECONDS,
    [client.customFetch]: (url, options) => fetchFromProvider(issuer, url, options),
    // The first verifies the ID token's signature, which the library otherwise skips.
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- It is marked only to stand out.
    execute: [client.enableNonRepudiationChecks, ...(isLoopback(issuer) ? [client.allowInsecureRequests] : [])],
  });

/** Where the browser goes to sign in. With `askAgain`, the provider does not use the account that it remembers. */
export async function buildLoginUrl(attempt: Attempt, redirectUri: string, askAgain: boolean): Promise<string> {
  try {
    const config = await discover();
    // Okta needs this scope, and providers that do not have it may refuse it.
    const hasGroupsScope = usesGroups && config.serverMetadata().scopes_supported?.includes('groups');
    return client.buildAuthorizationUrl(config, {
      redirect_uri: redirectUri,
      scope: `openid email profile${hasGroupsScope ? ' groups' : ''}`,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: toChallenge(attempt.codeVerifier),
      code_challenge_method: 'S256',
      ...(askAgain && { prompt: issuer.origin === GOOGLE ? 'select_account' : 'login' }),
    }).href;
  } catch (error) {
    throw explainFailure(error);
  }
}

/** Who signed in, given the URL to which the provider sent the browser back. */
export async function redeemCode(attempt: Attempt, callbackUrl: URL): Promise<Person> {
  const secret = await clientSecret();
  try {
    const config = await discover(authenticateWith(secret));
    const tokens = await client.authorizationCodeGrant(config, callbackUrl, {
      expectedState: attempt.state,
      expectedNonce: attempt.nonce,
      pkceCodeVerifier: attempt.codeVerifier,
    });
    const idToken = tokens.claims();
    if (!idToken) throw new Error('The answer has no ID token.');
    const isComplete = hasAddress(idToken) && (!usesGroups || groupsClaim in idToken);
    const asksMore = !isComplete && config.serverMetadata().userinfo_endpoint;
    const userInfo = asksMore ? await client.fetchUserInfo(config, tokens.access_token, idToken.sub) : {};
    return readPerson(idToken, userInfo, groupsClaim, verifiedDomains);
  } catch (error) {
    throw explainFailure(error);
  }
}
