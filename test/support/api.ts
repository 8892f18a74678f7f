import { randomUUID } from 'node:crypto';
import { createApi } from '../../lambdas/api/api.js';
import { configDefaults } from '../../lambdas/contract/config.js';
import { ORIGIN_SECRET_HEADER, VIEWER_ADDRESS_HEADER } from '../../lambdas/contract/routes.js';
import { createClient } from './client.js';
import { useDatabase } from './database.js';

const ORIGIN_SECRET = 'origin-secret';
const ADMIN_KEY = 'first-admin-key';

/** The event in which API Gateway would pass a request from CloudFront. */
function toEvent(method, target, { headers = {}, body, from = '127.0.0.1' } = {}) {
  const [, path, rawQueryString] = /^([^?]*)\??(.*)$/s.exec(target);
  const { cookie, ...others } = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const rawPath = decodeURIComponent(path);
  return {
    version: '2.0',
    routeKey: 'ANY /v1/{proxy+}',
    rawPath,
    rawQueryString,
    queryStringParameters: Object.fromEntries(new URLSearchParams(rawQueryString)),
    pathParameters: { proxy: rawPath.slice('/v1/'.length) },
    cookies: cookie?.split('; '),
    headers: { [ORIGIN_SECRET_HEADER]: ORIGIN_SECRET, [VIEWER_ADDRESS_HEADER]: `${from}:1024`, ...others },
    requestContext: { http: { method, path: rawPath } },
    ...(body !== undefined && { body: Buffer.from(body).toString('base64'), isBase64Encoded: true }),
  };
}

function toResponse({ statusCode: status, headers, cookies, body = '', isBase64Encoded }) {
  const bytes = Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8');
  const text = bytes.toString();
  const isJson = text && headers['content-type']?.startsWith('application/json');
  const all = { ...headers, ...(cookies?.length && { 'set-cookie': cookies }) };
  return { status, headers: all, bytes, text, body: isJson ? JSON.parse(text) : undefined };
}

/** An API on `tables`, with queues that only record what they are sent. */
function buildApi(tables, { config, ...dependencies } = {}) {
  const url = dependencies.baseUrl ?? 'https://go.example';
  const queued = { purges: [], rescans: [], webhooks: [] };
  const record = (name) => ({ send: async (message, delay = 0) => void queued[name].push({ ...message, delay }) });
  const handler = createApi({
    config: { ...configDefaults, ...config },
    baseUrl: url,
    tables,
    queues: {
      purges: record('purges'),
      rescans: record('rescans'),
      webhooks: async (messages) => void queued.webhooks.push(...messages),
    },
    ownHosts: new URL(url).host,
    originSecret: ORIGIN_SECRET,
    firstAdminKey: async () => ADMIN_KEY,
    declaredKeys: [],
    webhookNetwork: 'loopback',
    ...dependencies,
  });

  /** One request, exactly as given. Options: `headers`, `body`, `from`. */
  async function send(method, target, options) {
    const context = { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => 28_000 };
    return toResponse(await handler(toEvent(method, target, options), context));
  }

  const service = { url, adminKey: ADMIN_KEY, tables, queued, send };
  const { api, create, issueKey } = createClient(service, send);
  return { ...service, api, create, issueKey };
}

/**
 * APIs in the test's own process. `fresh(options)` gives one on empty tables. `options.config` has its settings,
 * `options.tables` shares the tables of another API, and any other option replaces that dependency of `createApi`.
 */
export function useApi() {
  const database = useDatabase();
  return { fresh: async (options = {}) => buildApi(options.tables ?? (await database.fresh()), options) };
}
