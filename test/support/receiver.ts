import http from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { close, listen } from '../../lib/local/loopback.js';

/**
 * A webhook endpoint on loopback. Set `answer` to a status, to `'hang'`, or to a function of the request and the
 * response. `requests` has all that it got, each with the `status` that it was given.
 */
export async function startReceiver(answer = 204) {
  const server = http.createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const { answer } = receiver;
    const received = { path: request.url, headers: request.headers, body, payload: JSON.parse(body), status: answer };
    receiver.requests.push(received);
    if (typeof answer === 'function') answer(received, response);
    else if (answer !== 'hang') response.writeHead(answer).end('an internal secret');
  });
  const url = await listen(server);
  const receiver = {
    url,
    answer,
    requests: [],
    /** The payloads that it accepted. */
    accepted: () => receiver.requests.filter(({ status }) => status < 300).map(({ payload }) => payload),
    clicks: () => receiver.accepted().flatMap(({ data }) => data.clicks ?? []),
    down: () => close(server),
    up: () => listen(server, Number(new URL(url).port)),
  };
  return receiver;
}

/** Returns a function that starts a receiver. Each is closed after the test. */
export function useReceivers() {
  const started = [];
  afterEach(() => Promise.all(started.splice(0).map((receiver) => receiver.down())));
  return async (answer) => {
    started.push(await startReceiver(answer));
    return started.at(-1);
  };
}

/** The payload, if the `standardwebhooks` library accepts the request at the time `now`. Otherwise it throws. */
export function verify(secret, { body, headers }, now = Date.now()) {
  const realNow = Date.now;
  Date.now = () => now;
  try {
    return new Webhook(secret).verify(body, headers);
  } finally {
    Date.now = realNow;
  }
}

/** The new webhook, with its secret. `options` are those of `api`. */
export async function createWebhook({ api }, body, options) {
  const response = await api('POST', '/v1/webhooks', { body, ...options });
  if (response.status !== 201) throw new Error(`POST /v1/webhooks answered ${response.status}: ${response.text}`);
  return response.body;
}
