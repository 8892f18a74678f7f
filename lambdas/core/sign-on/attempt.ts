import { hash, randomBytes } from 'node:crypto';
import { digest } from '../platform/tokens.js';

/** One try at signing in. Only the browser that began it has the secret, so no instance needs to remember anything. */
export type Attempt = Readonly<ReturnType<typeof toAttempt>>;

export const toAttempt = (secret = randomBytes(32).toString('base64url')) => ({
  secret,
  state: digest('state', secret),
  nonce: digest('nonce', secret),
  codeVerifier: digest('verifier', secret),
});

/** PKCE's S256. */
export const toChallenge = (verifier: string): string => hash('sha256', verifier, 'base64url');
