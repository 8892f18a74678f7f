import { gzipSync } from 'node:zlib';
import type { OriginResponse } from '../gateway/exchange.js';
import type { Viewer } from './viewer.js';

// The conditions are from "Serve compressed files" in CloudFront's developer guide. Of its types, these are the ones
// that the service sends. CloudFront prefers Brotli where the viewer takes it, and the stand-in has only gzip.
const STATUSES = [200, 403, 404];
const TYPES = /^(text\/(html|css|javascript|plain|csv)|application\/json|image\/svg\+xml)(;|$)/;
const [MIN_BYTES, MAX_BYTES] = [1000, 10_000_000];

const acceptsGzip = ({ headers }: Viewer): boolean =>
  /(^|,)\s*gzip\s*($|,|;\s*q=(?!0(\.0*)?\s*($|,)))/i.test(String(headers['accept-encoding']));

const isCompressible = ({ status, headers, body }: OriginResponse): boolean =>
  STATUSES.includes(status) &&
  TYPES.test(String(headers['content-type'])) &&
  !('content-encoding' in headers) &&
  body.length >= MIN_BYTES &&
  body.length <= MAX_BYTES;

/** What a behaviour with compression sends this viewer. */
export function compressFor(viewer: Viewer, response: OriginResponse): OriginResponse {
  if (!acceptsGzip(viewer) || !isCompressible(response)) return response;
  const { etag } = response.headers;
  const weakened = typeof etag === 'string' && { etag: etag.replace(/^"/, 'W/"') };
  return {
    ...response,
    headers: { ...response.headers, ...weakened, 'content-encoding': 'gzip' },
    body: gzipSync(response.body),
  };
}
