import middy from '@middy/core';
import httpCors from '@middy/http-cors';
import httpRouter, { type Method } from '@middy/http-router';
import { ApiError, methodNotAllowed } from '../core/platform/api-error.js';
import { config, requireEnv } from '../core/platform/config.js';
import { errorJson, requireOriginSecret, type HttpEvent, type Reply } from '../core/platform/http.js';
import { withLogContext } from '../core/platform/telemetry.js';
import { withDeadline } from '../core/platform/timeout.js';
import { toApiError } from '../core/platform/to-api-error.js';
import { refuseVisitor, showFormAddress } from './forms.js';
import { routes } from './routes/index.js';

const endpoints = routes.flatMap(({ method, path, run }) =>
  (method === 'GET' ? (['GET', 'HEAD'] satisfies Method[]) : [method]).map((method) => ({
    method,
    path,
    handler: run,
  })),
);

/** The router cannot tell a wrong method from a wrong path. */
function throwUnrouted({ method, path }: { method: string; path: string }): never {
  const allowed = endpoints
    .filter((endpoint) => new RegExp(`^${endpoint.path.replace(/\{\w+\}/, '[^/]+')}/?$`).test(path))
    .map((endpoint) => endpoint.method);
  if (allowed.length > 0) throw methodNotAllowed(method, allowed);
  throw new ApiError('not_found', 'The API has no such path. /v1/openapi.json lists them all.');
}

/** Keys travel in a header and never in a cookie, so no origin is allowed credentials. */
const cors = httpCors({
  origins: [...config.corsOrigins],
  methods: [...new Set(endpoints.map(({ method }) => method))].join(', '),
  headers: 'Authorization, Content-Type, Idempotency-Key, If-Match',
  exposeHeaders: 'ETag, Location, Retry-After',
  maxAge: 7200,
  disableBeforePreflightResponse: false,
});

const serve = middy<HttpEvent, Reply>({ timeoutEarlyInMillis: 0 })
  .use(requireOriginSecret(requireEnv('originSecret')))
  .use(config.corsOrigins.length > 0 ? [cors] : [])
  .before(({ event }) => showFormAddress(event))
  .onError((request) => {
    const error = toApiError(request.error, 'ApiUnavailable');
    request.response = refuseVisitor(request.event, error) ?? errorJson(error);
  })
  .handler(withDeadline(httpRouter<HttpEvent, Reply>({ routes: endpoints, notFoundResponse: throwUnrouted })));

export const handler = withLogContext(({ routeKey }: HttpEvent) => routeKey, serve);
