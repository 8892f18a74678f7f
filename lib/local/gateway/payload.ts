import { randomUUID } from 'node:crypto';
import { validateHeaderName, validateHeaderValue } from 'node:http';
import querystring from 'node:querystring';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import type { OriginRequest, OriginResponse } from './exchange.js';
import type { Match } from './router.js';

const DOMAIN = 'local.execute-api.invalid';
const TEXT_TYPE = /^(text\/|application\/(json|xml|javascript)\b)/i;

/** API Gateway decodes the path, and then truncates it at any `?` that was encoded. */
export function decodePath(raw: string): string {
  const escaped = raw.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  return querystring.unescape(escaped).replace(/\?.*/s, '');
}

/** The request in payload format 2.0. Members that are undefined are dropped on the way to the function. */
export function toEvent(request: OriginRequest, path: string, match: Match): APIGatewayProxyEventV2 {
  const { cookie, ...headers }: Record<string, string> = { ...request.headers, host: DOMAIN };
  const body = request.body?.length ? request.body : undefined;
  const isBase64Encoded = body !== undefined && !TEXT_TYPE.test(headers['content-type'] ?? '');
  return {
    version: '2.0',
    routeKey: match.routeKey,
    rawPath: path,
    rawQueryString: request.query,
    cookies: cookie?.split('; '),
    headers,
    queryStringParameters: request.query ? parseParameters(request.query) : undefined,
    pathParameters: match.parameters,
    requestContext: {
      accountId: '000000000000',
      apiId: 'local',
      domainName: DOMAIN,
      domainPrefix: 'local',
      http: {
        method: request.method,
        path,
        protocol: 'HTTP/1.1',
        // The edge's address, never the viewer's.
        sourceIp: '192.0.2.1',
        userAgent: headers['user-agent'] ?? '',
      },
      requestId: randomUUID(),
      routeKey: match.routeKey,
      stage: '$default',
      time: '',
      timeEpoch: Date.now(),
    },
    body: body?.toString(isBase64Encoded ? 'base64' : 'utf8'),
    isBase64Encoded,
  };
}

/** Repeated parameters are joined with commas. */
const parseParameters = (query: string) =>
  Object.fromEntries(Object.entries(querystring.parse(query)).map(([name, values]) => [name, String(values)]));

/** Converts a function's result to a response. Throws if it is not valid HTTP. */
export function toResponse(result: unknown): OriginResponse {
  const { statusCode, body, cookies, isBase64Encoded, ...rest } = (result ?? {}) as APIGatewayProxyStructuredResultV2;
  if (statusCode === undefined) {
    const text = typeof result === 'string' ? result : JSON.stringify(result ?? null);
    return { status: 200, headers: { 'content-type': 'application/json' }, body: Buffer.from(text) };
  }
  if (!(statusCode >= 200 && statusCode <= 599)) throw new Error(`${statusCode} is not a status.`);
  const headers: Record<string, string | string[]> = cookies ? { 'set-cookie': cookies } : {};
  for (const [name, value] of Object.entries(rest.headers ?? {})) {
    validateHeaderName(name);
    validateHeaderValue(name, String(value));
    headers[name.toLowerCase()] = String(value);
  }
  return { status: statusCode, headers, body: Buffer.from(body ?? '', isBase64Encoded ? 'base64' : 'utf8') };
}
