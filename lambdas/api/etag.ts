import type { HttpEvent } from '../core/platform/http.js';

export const ifMatchHeader = { 'If-Match': 'Act only if the link still has this ETag.' };

/** Accepts weak and unquoted ETags too: CloudFront weakens an ETag when it compresses, and shells strip quotes. */
export function parseIfMatch(event: HttpEvent): number[] | undefined {
  const sent = event.headers['if-match']?.trim();
  if (sent === undefined || sent === '*') return undefined;
  return sent.split(',').map((tag) => Number(/^(?:W\/)?"?(\d+)"?$/.exec(tag.trim())?.[1]));
}
