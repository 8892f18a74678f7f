import * as z from 'zod';
import { SIGN_IN_SECONDS } from '../../contract/lifetimes.js';
import type { HttpEvent } from '../../core/platform/http.js';
import { toAttempt, type Attempt } from '../../core/sign-on/attempt.js';
import type { Cookies } from '../cookies.js';
import { Login } from '../schemas/auth.js';

export type LoginRequest = z.output<typeof Login>;

export interface PendingLogin {
  readonly attempt: Attempt;
  readonly login: LoginRequest;
}

const Stored = Login.extend({ secret: z.string() });

const PREFIX = 'login-';

/** Each attempt has a cookie, so that tabs do not spoil each other's. API Gateway takes 10 KB of headers. */
const MAX_COOKIES = 3;

const toName = (state: string): string => PREFIX + state.slice(0, 12);

/** The `Set-Cookie` values that add an attempt, and remove those that it crowds out. */
export function saveLogin(cookies: Cookies, event: HttpEvent, { attempt, login }: PendingLogin): string[] {
  const value = Buffer.from(JSON.stringify(Stored.parse({ ...login, secret: attempt.secret }))).toString('base64url');
  const oldest = cookies.list(event, PREFIX).slice(0, 1 - MAX_COOKIES);
  return [
    ...oldest.map(([name = '']) => cookies.format(name, '', 0)),
    cookies.format(toName(attempt.state), value, SIGN_IN_SECONDS),
  ];
}

export const clearLogin = (cookies: Cookies, state: string): string[] => [cookies.format(toName(state), '', 0)];

/** Undefined unless this browser began the attempt with this `state`. */
export function findLogin(cookies: Cookies, event: HttpEvent, state = ''): PendingLogin | undefined {
  const [, value = ''] = cookies.list(event, PREFIX).find(([name]) => name === toName(state)) ?? [];
  try {
    const { secret, ...login } = Stored.parse(JSON.parse(Buffer.from(value, 'base64url').toString()));
    const attempt = toAttempt(secret);
    return attempt.state === state ? { attempt, login } : undefined;
  } catch {
    return undefined;
  }
}
