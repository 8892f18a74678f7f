import { send } from './client.js';
import { useProvider } from './oidc-provider.js';
import { useService } from './service.js';

/** As much of a browser as signing in needs: it keeps each host's cookies and follows redirects. */
export class CookieBrowser {
  jars = {};

  async request(address, { method = 'GET', body } = {}) {
    const { origin, hostname, pathname, search } = new URL(address);
    const jar = (this.jars[hostname] ??= new Map());
    const cookie = Array.from(jar, (pair) => pair.join('=')).join('; ');
    const response = await send(origin, method, pathname + search, { headers: { cookie }, body });
    for (const line of response.headers['set-cookie'] ?? []) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
    return { ...response, url: address };
  }

  /** Goes on, and logs in at the provider, until a page is shown or the next address has `stopAt` in it. */
  async follow(address, stopAt = '#grant=') {
    const response = await this.request(address, { method: address.includes('/interaction/') ? 'POST' : 'GET' });
    if (!response.headers.location) return response;
    const next = new URL(response.headers.location, address).href;
    return next.includes(stopAt) ? { ...response, next } : this.follow(next, stopAt);
  }
}

export const listLinks = ({ text }) =>
  Array.from(text.matchAll(/href="(.*?)"/g), ([, to]) => to.replaceAll('&amp;', '&'));

/** A service with single sign-on by the rules in `access`, and its provider. */
export function useSignOn(access, { env, oidc, ...options } = {}) {
  const provider = useProvider(() => service);
  const service = useService(() => ({ manualClock: true, ...options, env: { ...provider.env(access, oidc), ...env } }));

  /** Signs `person` in, as far as `follow` goes. */
  async function begin(person, { query = '', browser = new CookieBrowser(), stopAt } = {}) {
    provider.person = person;
    return { browser, ...(await browser.follow(`${service.url}/v1/auth/login?${query}`, stopAt)) };
  }

  /** Exchanges the grant as the console does. */
  function redeem({ browser, next }, changes) {
    const { grant, team } = Object.fromEntries(new URLSearchParams(new URL(next).hash.slice(1)));
    const body = JSON.stringify({ grant, team, ...changes });
    return browser.request(`${service.url}/v1/auth/session`, { method: 'POST', body });
  }

  /** A new session, with its `key`. */
  async function signIn(person, team = '') {
    const end = await begin(person, { query: `team=${team}` });
    if (!end.next) throw new Error(`Signing in ended with ${end.status}: ${end.text.split('<main>')[1]}`);
    return (await redeem(end)).body;
  }

  return { service, provider, begin, redeem, signIn };
}
