import { logFailure, type Log } from '../background.js';
import type { Invoke } from '../functions/local-function.js';
import { EventTooLargeError } from '../functions/payload-limit.js';
import { gatewayResponse, type Origin, type OriginRequest } from './exchange.js';
import { decodePath, toEvent, toResponse } from './payload.js';
import { createRouter } from './router.js';

/** Of the request line and headers together. */
const MAX_HEAD_BYTES = 10_240;

/** Stands in for the API Gateway HTTP API. */
export function httpApi(routes: Readonly<Record<string, string>>, invoke: Invoke, log: Log): Origin {
  const route = createRouter(routes);
  return async (request) => {
    if (headBytes(request) > MAX_HEAD_BYTES) return gatewayResponse(431, 'Request Header Fields Too Large');
    const path = decodePath(request.path);
    const match = route(request.method, path);
    if (!match) return gatewayResponse(404, 'Not Found');
    try {
      return toResponse(await invoke(match.target, toEvent(request, path, match)));
    } catch (error) {
      logFailure(log, match.target, error);
      if (error instanceof EventTooLargeError) return gatewayResponse(413, 'Request Entity Too Large');
      return gatewayResponse(500, 'Internal Server Error');
    }
  };
}

const headBytes = ({ method, path, query, headers }: OriginRequest): number =>
  Object.entries(headers).reduce(
    (bytes, [name, value]) => bytes + name.length + value.length,
    (method + path + query).length,
  );
