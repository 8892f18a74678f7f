import type { ServerResponse } from 'node:http';
import type { EdgeResponse } from './cache.js';
import type { Served } from './log-line.js';

/** Sends an answer to the viewer with CloudFront's own headers, and gives its result type. */
export function reply(
  to: ServerResponse,
  { response, cachedAt }: EdgeResponse,
  requestId: string,
  now: number,
): Served['result'] {
  const { status, headers: own, body } = response;
  const result = status >= 400 ? 'Error' : cachedAt === undefined ? 'Miss' : 'Hit';
  // This runs for every click, and Node takes a flat list of names and values much faster than a merged object.
  const headers: (string | string[])[] = ['x-cache', `${result} from cloudfront`, 'x-amz-cf-id', requestId];
  for (const name in own) if (name !== 'content-length') headers.push(name, own[name] ?? '');
  if (cachedAt !== undefined) headers.push('age', String(Math.floor((now - cachedAt) / 1000)));
  if (status !== 204 && status !== 304) headers.push('content-length', String(body.length));
  to.writeHead(status, headers).end(body.length ? body : undefined);
  return result;
}
