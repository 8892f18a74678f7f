import * as client from 'openid-client';
import { isLoopback, type Oidc } from '../../contract/oidc.js';
import type { Secret } from '../platform/secret.js';
import { toChallenge, type Attempt } from './attempt.js';
import { GOOGLE, hasAddress, readPerson } from './claims.js';
import { explainFailure, fetchFromProvider } from './provider-calls.js';
import type { Person } from './teams.js';

export interface SignOnSettings extends Omit<Oidc, 'clientSecret'> {
  readonly clientSecret: Secret;
}

/** A callback makes four calls at most, which must fit in the function's time. */
const TIMEOUT_SECONDS = 5;

const usesGroups = ({ access }: SignOnSettings): boolean => access.some(({ group }) => group !== undefined);

/** The body is preferred, because providers disagree on how a secret is encoded in the header. */
const authenticateWith =
  (secret: string): client.ClientAuth =>
  (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (takesBody ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };

/** Not cached: sign-ins are rare, and so a provider that is down, or has a new signing key, is noticed at once. */
function discover(settings: SignOnSettings, authentication?: client.ClientAuth): Promise<client.Configuration> {
  const issuer = new URL(settings.issuer);
  return client.discovery(issuer, settings.clientId, undefined, authentication, {
    timeout: TIMEOUT_SECONDS,
    [client.customFetch]: (url, options) => fetchFromProvider(issuer, url, options),
    // The first verifies the ID token's signature, which the library otherwise skips.
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- It is marked only to stand out.
    execute: [client.enableNonRepudiationChecks, ...(isLoopback(issuer) ? [client.allowInsecureRequests] : [])],
  });
}

/** Where the browser goes to sign in. With `askAgain`, the provider does not use the account that it remembers. */
export async function buildLoginUrl(
  settings: SignOnSettings,
  attempt: Attempt,
  redirectUri: string,
  askAgain: boolean,
): Promise<string> {
  try {
    const config = await discover(settings);
    // Okta needs this scope, and providers that do not have it may refuse it.
    const hasGroupsScope = usesGroups(settings) && config.serverMetadata().scopes_supported?.includes('groups');
    return client.buildAuthorizationUrl(config, {
      redirect_uri: redirectUri,
      scope: `openid email profile${hasGroupsScope ? ' groups' : ''}`,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: toChallenge(attempt.codeVerifier),
      code_challenge_method: 'S256',
      ...(askAgain && { prompt: new URL(settings.issuer).origin === GOOGLE ? 'select_account' : 'login' }),
    }).href;
  } catch (error) {
    throw explainFailure(error);
  }
}

/** Who signed in, given the URL to which the provider sent the browser back. */
export async function redeemCode(settings: SignOnSettings, attempt: Attempt, callbackUrl: URL): Promise<Person> {
  const { clientSecret, groupsClaim = 'groups', verifiedDomains } = settings;
  const secret = await clientSecret();
  try {
    const config = await discover(settings, authenticateWith(secret));
    const tokens = await client.authorizationCodeGrant(config, callbackUrl, {
      expectedState: attempt.state,
      expectedNonce: attempt.nonce,
      pkceCodeVerifier: attempt.codeVerifier,
    });
    const idToken = tokens.claims();
    if (!idToken) throw new Error('The answer has no ID token.');
    const isComplete = hasAddress(idToken) && (!usesGroups(settings) || groupsClaim in idToken);
    const asksMore = !isComplete && config.serverMetadata().userinfo_endpoint;
    const userInfo = asksMore ? await client.fetchUserInfo(config, tokens.access_token, idToken.sub) : {};
    return readPerson(idToken, userInfo, groupsClaim, verifiedDomains);
  } catch (error) {
    throw explainFailure(error);
  }
}
