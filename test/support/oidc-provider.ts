import { generateKeyPairSync } from 'node:crypto';
import http from 'node:http';
import { afterAll, afterEach, beforeAll, jest } from '@jest/globals';
import { decodeJwt, SignJWT } from 'jose';
import Provider from 'oidc-provider';
import { close, listen } from '../../lib/local/loopback.js';

export const CLIENT = { clientId: 'shortlink', clientSecret: 'a client-secret~with+signs' };

const YEAR = 365 * 86_400;

export const createSigningKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;

/** Its own pages would load fonts from the internet. */
const LOGIN_PAGE = '<!doctype html><link rel="icon" href="data:,"><h1>Provider</h1><form method="post"><button>Log in';

function createProvider(stand, signingKey) {
  const accounts = new Map();
  // It warns that it keeps its data in memory.
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  const provider = new Provider(stand.issuer, {
    clients: [{ client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret, redirect_uris: [stand.redirectUri()] }],
    jwks: { keys: [{ ...signingKey.export({ format: 'jwk' }), kid: 'one' }] },
    cookies: { keys: ['test'] },
    claims: { email: ['email', 'email_verified', 'xms_edov'], groups: ['groups'], profile: ['name'] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    // Long, because a service's manual clock may be far ahead.
    ttl: { IdToken: YEAR, AccessToken: 600, Grant: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts.get(sub) }) }),
  });
  warn.mockRestore();
  provider.use(async (context, next) => {
    if (context.path.startsWith('/interaction/')) return interact(context);
    await next();
    if (context.path === '/token' && context.body.id_token && stand.forge) {
      const { key = signingKey, ...changes } = stand.forge;
      const claims = { ...decodeJwt(context.body.id_token), ...changes };
      context.body.id_token = await new SignJWT(claims).setProtectedHeader({ alg: 'RS256', kid: 'one' }).sign(key);
    }
  });

  async function interact(context) {
    if (context.method === 'GET') return void (context.body = LOGIN_PAGE);
    const accountId = stand.person?.email ?? 'nameless';
    accounts.set(accountId, { email_verified: true, ...stand.person });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope('openid email profile groups');
    const result = stand.person
      ? { login: { accountId }, consent: { grantId: await grant.save() } }
      : { error: 'access_denied' };
    context.status = 303;
    context.redirect(await provider.interactionResult(context.req, context.res, result));
  }
  return provider.callback();
}

/**
 * A real OpenID provider on loopback, for the service that `getService()` gives. It is on `localhost`, which to a
 * browser is another site than 127.0.0.1. It gives an address and groups only at userinfo. Set on it, for one test:
 *
 * - `person`: the claims of whoever logs in next. Without one, the login is refused.
 * - `forge`: claims to change in the ID token, and perhaps another `key` to sign it with.
 * - `fault`: a function of the request and the response, which returns true if it has taken the request.
 */
export function useProvider(getService) {
  const signingKey = createSigningKey();
  let answer, port;
  const server = http.createServer((request, response) => {
    stand.paths.push(request.url.split('?')[0]);
    if (!stand.fault?.(request, response)) (answer ??= createProvider(stand, signingKey))(request, response);
  });
  const stand = {
    paths: [],
    redirectUri: () => `${getService().url}/v1/auth/callback`,
    /** The service's settings. */
    env: (access, more) => ({ SHORTLINK_OIDC: JSON.stringify({ issuer: stand.issuer, ...CLIENT, access, ...more }) }),
    down: () => close(server),
  };
  beforeAll(async () => {
    port = Number(new URL(await listen(server)).port);
    stand.issuer = `http://localhost:${port}`;
  });
  afterEach(async () => {
    Object.assign(stand, { person: undefined, forge: undefined, fault: undefined, paths: [] });
    if (!server.listening) await listen(server, port);
  });
  afterAll(stand.down);
  return stand;
}
