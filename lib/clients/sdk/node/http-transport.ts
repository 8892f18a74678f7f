import http from 'node:http';
import https from 'node:https';
import { arrayBuffer } from 'node:stream/consumers';
import { UnavailableError, WrongAddressError } from '../errors.js';
import type { HttpResponse, Transport } from '../transport.js';

/** API Gateway answers within 30 s, if only with its own timeout. */
const TIMEOUT_MS = 35_000;
const DROPPED_CONNECTION = ['ECONNRESET', 'EPIPE'];

// Requests beyond these sockets queue, which limits the load that a long job puts on the service.
const pool = { keepAlive: true, maxSockets: 8, timeout: TIMEOUT_MS };
const agents = { plain: new http.Agent(pool), secure: new https.Agent(pool) };

export const isLoopback = (address: string): boolean =>
  /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])([:/]|$)/i.test(address);

/** An address whose scheme may be left out. Undefined if it is not one. */
export function parseServiceUrl(address: string): URL | undefined {
  const full = address.includes('://') ? address : `${isLoopback(address) ? 'http' : 'https'}://${address}`;
  return /^https?:/i.test(full) && URL.canParse(full) ? new URL(full) : undefined;
}

/** Never follows a redirect, which would send the key elsewhere or request a link's destination. */
export const sendOverHttp: Transport = ({ method, url, headers, body }) => {
  const [protocol, agent] = url.protocol === 'https:' ? [https, agents.secure] : [http, agents.plain];
  const options = { method, agent, headers: { 'user-agent': 'shortlink-cli', ...headers } };
  return new Promise((resolve, reject) => {
    const request = protocol.request(url, options, (response) => void readResponse(response).then(resolve, reject));
    request.on('timeout', () =>
      request.destroy(Object.assign(new Error(`no answer in ${TIMEOUT_MS / 1000} s`), { code: 'ETIMEDOUT' })),
    );
    request.on('error', reject).end(body);
  });
};

/** `sendOverHttp` for one service, with errors that say whether a retry is worth it. */
export function createServiceTransport(): Transport {
  let hasAnswered = false;
  return async (request) => {
    try {
      const response = await sendOverHttp(request);
      hasAnswered = true;
      return response;
    } catch (error) {
      const { code = '', message: cause } = error as NodeJS.ErrnoException;
      const message = `Cannot reach ${request.url.origin}: ${cause || code}.`;
      throw hasAnswered || DROPPED_CONNECTION.includes(code)
        ? new UnavailableError(message)
        : new WrongAddressError(message);
    }
  };
}

async function readResponse(response: http.IncomingMessage): Promise<HttpResponse> {
  return {
    status: response.statusCode ?? 0,
    headers: Object.fromEntries(Object.entries(response.headers).map(([name, value]) => [name, value?.toString()])),
    bytes: new Uint8Array(await arrayBuffer(response)),
  };
}
