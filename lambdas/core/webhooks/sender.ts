import { createHmac } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { useAgent } from 'request-filtering-agent';
import { HOUR_MS } from '../../contract/time.js';
import { webhookLimits, type WebhookMessage } from '../../contract/webhooks.js';
import { withTimeout } from '../platform/timeout.js';
import { findTargetFault, type Network } from './target.js';
import type { Webhook } from './webhook.js';

/** How one attempt went. It holds nothing of the response but its status and its wait. */
export interface Outcome {
  readonly status?: number;
  /** Absent on success. */
  readonly error?: string;
  readonly timedOut?: boolean;
  /** The time that a failure's `Retry-After` asks for, in epoch milliseconds. */
  readonly retryAfter?: number;
  readonly durationMs: number;
}

/** The endpoint wants no more events. */
export const isGone = ({ status }: Outcome): boolean => status === 410;

type Endpoint = Pick<Webhook, 'url' | 'secret' | 'old_secrets'>;

export type Send = (webhook: Endpoint, message: Pick<WebhookMessage, 'id' | 'payload'>) => Promise<Outcome>;

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'The connection was refused.',
  ECONNRESET: 'The connection was closed without an answer.',
  ENOTFOUND: "The URL's host name was not found.",
};

/** Asks no resolver. Only names under `localhost` get this far. */
const lookUpLoopback: LookupFunction = (_name, { all }, done) => {
  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  process.nextTick(() => (all ? done(null, addresses) : done(null, '127.0.0.1', 4)));
};

/** The headers of the Standard Webhooks specification. */
function sign({ secret, old_secrets = [] }: Endpoint, id: string, body: string) {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const secrets = [secret, ...old_secrets.flatMap((old) => (old.until > Date.now() ? old.secret : []))];
  const signatures = secrets.map((each) => {
    const key = Buffer.from(each.replace('whsec_', ''), 'base64');
    return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
  });
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signatures.join(' ') };
}

function post(url: URL, body: string, options: http.RequestOptions): Promise<http.IncomingMessage> {
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, { ...options, method: 'POST' }, (response) => resolve(response.resume()))
      .on('error', reject)
      .end(body);
  });
}

/** The header has seconds or a date. No wait is longer than an event's retries. */
function parseRetryAfter(header = ''): number | undefined {
  const time = /^\d+$/.test(header) ? Date.now() + Number(header) * 1000 : header.endsWith('GMT') && Date.parse(header);
  return time ? Math.min(time, Date.now() + webhookLimits.retryHours * HOUR_MS) : undefined;
}

function describeResponse({ statusCode: status = 0, headers }: http.IncomingMessage): Omit<Outcome, 'durationMs'> {
  if (status >= 200 && status < 300) return { status };
  const hint = status >= 300 && status < 400 ? ' Redirects are not followed.' : '';
  return {
    status,
    error: `The endpoint answered ${status}.${hint}`,
    retryAfter: parseRetryAfter(headers['retry-after']),
  };
}

/** The error's own message is not passed on: it may name the private address that a name has. */
function describeError({ name, message, code = 'unknown' }: NodeJS.ErrnoException): Omit<Outcome, 'durationMs'> {
  if (name === 'TimeoutError') return { error: `No answer within ${webhookLimits.timeoutSeconds} s.`, timedOut: true };
  if (message.includes('is not allowed')) return { error: "The URL's host name has an address that is not public." };
  return { error: CAUSES[code] ?? `The request failed (${code}).` };
}

/**
 * Makes one signed request, and never throws. On the public network, the agent checks the very addresses that it then
 * connects to, so a name cannot change in between.
 *
 * @param lookup Resolves public names. By default, the system's resolver.
 */
export function createSender(network: Network, lookup?: LookupFunction): Send {
  return async (webhook, { id, payload }) => {
    const href = webhook.url;
    const url = new URL(href);
    const fault = findTargetFault(url, network);
    if (fault) return { error: `The URL ${fault}.`, durationMs: 0 };
    const body = JSON.stringify(payload);
    const headers = { 'content-type': 'application/json', 'user-agent': 'Shortlink', ...sign(webhook, id, body) };
    // Neither keeps a connection, which could die while the function is frozen.
    const connection =
      network === 'public' ? { agent: useAgent(href), lookup } : { agent: false, lookup: lookUpLoopback };
    const began = performance.now();
    const outcome = await withTimeout(webhookLimits.timeoutSeconds * 1000, (signal) =>
      post(url, body, { ...connection, headers, signal }),
    ).then(describeResponse, (error: unknown) => describeError(error as Error));
    return { ...outcome, durationMs: Math.round(performance.now() - began) };
  };
}
