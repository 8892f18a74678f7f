import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const BROWSER =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/151.0.0.0 Safari/537.36';

// The timeout lets Node drop an idle socket before the server does, which would reset the next request.
const agent = new http.Agent({ keepAlive: true, maxSockets: 512, timeout: 30_000 });

export function toAnswer(status, headers, bytes) {
  const text = bytes.toString();
  const isJson = text && headers['content-type']?.startsWith('application/json');
  return { status, headers, bytes, text, body: isJson ? JSON.parse(text) : undefined };
}

/** One request, sent exactly as given and never followed. `from` is a source address in 127.0.0.0/8. */
export function send(origin, method, path, { headers = {}, body, from } = {}) {
  return new Promise((resolve, reject) => {
    const sized = body === undefined ? headers : { 'content-length': Buffer.byteLength(body), ...headers };
    const request = http.request(origin, { method, path, headers: sized, agent, localAddress: from }, (response) => {
      buffer(response).then((bytes) => resolve(toAnswer(response.statusCode, response.headers, bytes)), reject);
    });
    request.on('error', reject).end(body);
  });
}

/** The benchmark has no Jest worker. */
const loadChecker = async (document) =>
  globalThis.worker?.getChecker(document) ?? (await import('./openapi.js')).responseChecker(document);

/**
 * A client of `service` (`{ url, adminKey }`, read at each call). It holds every API response against the OpenAPI
 * document that the service serves. `request` replaces HTTP.
 */
export function createClient(service, request = (...parts) => send(service.url, ...parts)) {
  let checker;

  async function fetchOpenApi() {
    const { status, body } = await request('GET', '/v1/openapi.json');
    if (status !== 200) throw new Error(`GET /v1/openapi.json answered ${status} ${body?.error}.`);
    return body;
  }

  /** Options: `key` (the admin's by default, null for none), `body` (sent as JSON), `raw`, `headers`, `from`. */
  async function api(method, path, { key = service.adminKey, body, raw, headers, from } = {}) {
    checker ??= await loadChecker(await fetchOpenApi());
    const payload = raw ?? (body === undefined ? undefined : JSON.stringify(body));
    const response = await request(method, path, {
      from,
      body: payload,
      headers: {
        ...(key !== null && { authorization: `Bearer ${key}` }),
        ...(payload !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    checker(method, path, response);
    return response;
  }

  async function made(path, body, options) {
    const response = await api('POST', path, { body, ...options });
    if (response.status !== 201) throw new Error(`POST ${path} answered ${response.status}: ${response.text}`);
    return response.body;
  }

  return {
    api,
    /** The new link. */
    create: (fields = {}, options = {}) => made('/v1/links', { url: 'https://example.com/', ...fields }, options),
    /** The link's lifetime `clicks`. */
    clicksOn: async (code) => (await api('GET', `/v1/links/${code}`)).body.clicks,
    /** `total_clicks` of the link's stats. */
    totalClicks: async (code) => (await api('GET', `/v1/links/${code}/stats`)).body.total_clicks,
    /** The new key, with its secret in `key`. */
    issueKey: (fields) => made('/v1/keys', fields),
    /** A browser's request. Options: `method`, `headers`, `from`. */
    visit: (path, { method = 'GET', headers, from } = {}) =>
      request(method, path, { from, headers: { 'user-agent': BROWSER, ...headers } }),
  };
}

/** Runs `check` until it stops throwing and gives its result, or throws its last error after `timeout` ms. */
export async function eventually(check, { timeout = 30_000, interval = 100 } = {}) {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(interval);
    }
  }
}

/** The results of `count` calls, all started at once. */
export const race = (count, action) => Promise.all(Array.from({ length: count }, (_, index) => action(index)));

/** How often each status occurs in `responses`. */
export function tally(responses) {
  const counts = {};
  for (const { status } of responses) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
