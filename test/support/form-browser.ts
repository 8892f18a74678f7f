import { BROWSER, send } from './client.js';

const unescapeHtml = (text) => text.replaceAll('&quot;', '"').replaceAll('&amp;', '&');

/** As much of a browser as visitors' pages need. It keeps cookies, and follows redirects on the service alone. */
export function createFormBrowser(service, { keepsCookies = true } = {}) {
  const jar = new Map();

  /** One request. With `isDropped`, the browser has given up on it, and never sees the answer. */
  async function request(address, { body, referer, isDropped } = {}) {
    const { host, pathname, search } = new URL(address, service.url);
    const response = await send(service.url, body ? 'POST' : 'GET', pathname + search, {
      body,
      headers: {
        ...{ host, accept: 'text/html', 'user-agent': BROWSER },
        ...(jar.size > 0 && { cookie: Array.from(jar, (pair) => pair.join('=')).join('; ') }),
        ...(body && { 'content-type': 'application/x-www-form-urlencoded' }),
        ...(referer && { referer }),
      },
    });
    for (const line of (keepsCookies && !isDropped && response.headers['set-cookie']) || []) {
      jar.set(...line.split(';')[0].split('='));
    }
    return { ...response, url: new URL(address, service.url).href };
  }

  /** The page on which it ends, with its images loaded, or `{ left }` with the destination. */
  async function open(address, options = {}) {
    const response = await request(address, options);
    if (!response.headers.location) {
      for (const [, source] of response.text.matchAll(/<img [^>]*src="(.+?)"/g)) await request(unescapeHtml(source));
      return response;
    }
    const next = new URL(response.headers.location, response.url);
    return next.port === new URL(service.url).port ? open(next, { referer: options.referer }) : { left: next.href };
  }

  /** Sends the page's first form. */
  function submit(page, typed, { isDropped } = {}) {
    const [form, action] = /<form [^>]*action="(.+?)"[^]*?<\/form>/.exec(page.text);
    const hidden = Array.from(form.matchAll(/type="hidden" name="(\w+)" value="(.*?)"/g), ([, name, value]) => [
      name,
      unescapeHtml(value),
    ]);
    const body = String(new URLSearchParams({ ...Object.fromEntries(hidden), ...typed }));
    return (isDropped ? request : open)(new URL(action, page.url), { body, referer: page.url, isDropped });
  }

  return { open, submit };
}
