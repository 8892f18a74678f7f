import type { HttpEvent } from '../core/platform/http.js';
import { baseUrl } from './services.js';

const isSecure = baseUrl.startsWith('https:');

/** With `__Host-`, no other subdomain can plant one. */
export const COOKIE_PREFIX = `${isSecure ? '__Host-' : ''}shortlink-`;

/** A value of `Set-Cookie`. `Strict` would keep the cookie from a request to which another site sends the browser. */
export const formatCookie = (name: string, value: string, seconds: number): string =>
  `${name}=${value}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${isSecure ? '; Secure' : ''}`;

/** The names and values of those whose name starts with `prefix`, oldest first, as browsers send them. */
export const listCookies = ({ cookies = [] }: HttpEvent, prefix: string): string[][] =>
  cookies.map((cookie) => cookie.trim().split('=')).filter(([name]) => name?.startsWith(prefix));
