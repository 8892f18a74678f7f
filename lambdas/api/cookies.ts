import type { HttpEvent } from '../core/platform/http.js';

/** The service's cookies. Their names are given and returned without the prefix that they all have. */
export class Cookies {
  private readonly isSecure: boolean;
  private readonly prefix: string;

  constructor(baseUrl: string) {
    this.isSecure = baseUrl.startsWith('https:');
    // With `__Host-`, no other subdomain can plant one.
    this.prefix = `${this.isSecure ? '__Host-' : ''}shortlink-`;
  }

  /** A value of `Set-Cookie`. `Strict` would keep the cookie from a request to which another site sends the browser. */
  format(name: string, value: string, seconds: number): string {
    const secure = this.isSecure ? '; Secure' : '';
    return `${this.prefix}${name}=${value}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${secure}`;
  }

  /** The names and values of the cookies whose name starts with `start`, oldest first, as browsers send them. */
  list({ cookies = [] }: HttpEvent, start: string): string[][] {
    return cookies
      .map((cookie) => cookie.trim())
      .filter((cookie) => cookie.startsWith(this.prefix + start))
      .map((cookie) => cookie.slice(this.prefix.length).split('='));
  }
}
