import * as z from 'zod';
import { SIGN_IN_SECONDS } from '../../contract/lifetimes.js';
import type { HttpEvent } from '../../core/platform/http.js';
import { toAttempt, type Attempt } from '../../core/sign-on/attempt.js';
import { Login } from '../schemas/auth.js';
import { baseUrl } from '../services.js';

export type LoginRequest = z.output<typeof Login>;

export interface PendingLogin {
  readonly attempt: Attempt;
  readonly login: LoginRequest;
}

const Stored = Login.extend({ secret: z.string() });

const isSecure = baseUrl.startsWith('https:');

/** With `__Host-`, no other subdomain can plant one. */
const PREFIX = `${isSecure ? '__Host-' : ''}shortlink-login-`;

/** Each attempt has a cookie, so that tabs do not spoil each other's. API Gateway takes 10 KB of headers. */
const MAX_COOKIES = 3;

const toName = (state: string): string => PREFIX + state.slice(0, 12);

/** `Strict` would keep it from the callback, to which another site sends the browser. */
const format = (name: string, value: string, seconds: number): string =>
  `${name}=${value}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${isSecure ? '; Secure' : ''}`;

/** Names and values, oldest first, as browsers send them. */
const listCookies = ({ cookies = [] }: HttpEvent): string[][] =>
  cookies.map((cookie) => cookie.trim().split('=')).filter(([name]) => name?.startsWith(PREFIX));

/** The `Set-Cookie` values that add an attempt, and remove those that it crowds out. */
export function saveLogin(event: HttpEvent, { attempt, login }: PendingLogin): string[] {
  const value = Buffer.from(JSON.stringify(Stored.parse({ ...login, secret: attempt.secret }))).toString('base64url');
  const oldest = listCookies(event).slice(0, 1 - MAX_COOKIES);
  return [...oldest.map(([name = '']) => format(name, '', 0)), format(toName(attempt.state), value, SIGN_IN_SECONDS)];
}

export const clearLogin = (state: string): string[] => [format(toName(state), '', 0)];

/** Undefined unless this browser began the attempt with this `state`. */
export function findLogin(event: HttpEvent, state = ''): PendingLogin | undefined {
  const [, value = ''] = listCookies(event).find(([name]) => name === toName(state)) ?? [];
  try {
    const { secret, ...login } = Stored.parse(JSON.parse(Buffer.from(value, 'base64url').toString()));
    const attempt = toAttempt(secret);
    return attempt.state === state ? { attempt, login } : undefined;
  } catch {
    return undefined;
  }
}
