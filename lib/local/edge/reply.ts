import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { EdgeResponse } from './cache.js';
import type { Served } from './log-line.js';

/** Sends an answer to the viewer with CloudFront's own headers, and gives its result type. */
export function reply(
  to: ServerResponse,
  { response, cachedAt }: EdgeResponse,
  requestId: string,
  now: number,
  overrides?: Readonly<Record<string, string>>,
): Served['result'] {
  const { status, body } = response;
  const result = status >= 400 ? 'Error' : cachedAt === undefined ? 'Miss' : 'Hit';
  const headers: OutgoingHttpHeaders = { ...response.headers, ...overrides };
  headers['x-cache'] = `${result} from cloudfront`;
  headers['x-amz-cf-id'] = requestId;
  if (cachedAt !== undefined) headers.age = String(Math.floor((now - cachedAt) / 1000));
  if (status === 204 || status === 304) delete headers['content-length'];
  else headers['content-length'] = body.length;
  to.writeHead(status, headers).end(body);
  return result;
}
